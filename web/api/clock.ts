// Seconds and frames, counted as in src/draw/inputs.h.

export const FRAMES_PER_SECOND = 60;

export function frameAt(seconds: number): number {
  // In binary, 60 × 4.1 falls just short of 246.
  return Math.max(0, Math.floor(FRAMES_PER_SECOND * seconds + 1e-6));
}
