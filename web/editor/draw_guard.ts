// Leaves a mark in storage while a shader is being drawn. A mark that is still there when the
// same text opens again means that the draw took the tab or the GPU down with it.

import { digestOf } from '../store/draft_keys.ts';

/** Leaving during a draw that is younger than this says nothing against the shader. */
const PATIENCE_MS = 2000;

function keyOf(files: Record<string, string>): string {
  return `fragscope-drawing ${digestOf(files)}`;
}

function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined; // Then no draft comes back either.
  }
}

export function lastDrawNeverFinished(files: Record<string, string>): boolean {
  return !!withStorage((storage) => storage.getItem(keyOf(files)));
}

/** The mark may be that of another tab which is alive and well, and which then takes it away. */
export function whenDrawnElsewhere(
  files: Record<string, string>,
  listener: () => void,
  signal: AbortSignal,
): void {
  const mark = keyOf(files);
  const heard = ({ key, newValue }: StorageEvent) => key === mark && !newValue && listener();
  addEventListener('storage', heard, { signal });
}

export class DrawGuard {
  #key = '';
  #unfinished = false;
  /** A figure that cannot be seen is not drawn, however long its picture has been wanted. */
  #inSight = !document.hidden;
  #markedAt: number | undefined;
  #running: number | undefined;

  /** Another text is about to be drawn. */
  watch(files: Record<string, string>): void {
    this.#mark(false);
    this.#key = keyOf(files);
    this.note(true);
  }

  note(unfinished: boolean): void {
    this.#unfinished = unfinished;
    this.#mark(unfinished && this.#inSight);
  }

  /** On a long way to a frame, each that is finished shows that the shader is not stuck. */
  noteRunning(frame: number | undefined): void {
    if (frame !== this.#running && this.#markedAt !== undefined) this.#markedAt = performance.now();
    this.#running = frame;
  }

  /** The figure was scrolled, hidden, shown or closed, all in good order. */
  noteSight(inSight: boolean): void {
    this.#inSight = inSight;
    const stuck = performance.now() - (this.#markedAt ?? Infinity) > PATIENCE_MS;
    if (!stuck) this.note(this.#unfinished);
  }

  #mark(drawing: boolean): void {
    if (drawing === (this.#markedAt !== undefined) || !this.#key) return;
    this.#markedAt = drawing ? performance.now() : undefined;
    withStorage((storage) =>
      drawing ? storage.setItem(this.#key, '1') : storage.removeItem(this.#key),
    );
  }
}
