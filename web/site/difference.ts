// The check of an exercise, the same when the site is built and in the reader's browser.

export interface Check {
  width: number;
  height: number;
  /** How far a channel may be off, out of 255. */
  tolerance: number;
  /** The percentage of pixels that may differ. */
  allowance: number;
}

/** Of an exercise with buffers. */
export interface CheckedFrames {
  /** The one whose picture is checked. */
  last: number;
  /** Where a wrong answer's fault is looked for. */
  pass: string;
}

export interface Difference {
  /** The index of each pixel that differs. */
  pixels: number[];
  passed: boolean;
}

/** Both pictures are opaque RGBA, of the check's size. */
export function compare(
  drawn: ArrayLike<number>,
  target: ArrayLike<number>,
  check: Check,
): Difference {
  const count = check.width * check.height;
  const isOff = (at: number) => Math.abs((drawn[at] ?? 0) - (target[at] ?? 0)) > check.tolerance;
  const pixels: number[] = [];
  for (let pixel = 0; pixel < count; pixel++) {
    if (isOff(4 * pixel) || isOff(4 * pixel + 1) || isOff(4 * pixel + 2)) pixels.push(pixel);
  }
  return { pixels, passed: 100 * pixels.length <= check.allowance * count };
}
