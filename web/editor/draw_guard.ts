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

export class DrawGuard {
  #key = '';
  #since: number | undefined;

  /** Another text is about to be drawn. */
  watch(files: Record<string, string>): void {
    this.note(false);
    this.#key = keyOf(files);
    this.note(true);
  }

  note(drawing: boolean): void {
    if (drawing === (this.#since !== undefined) || !this.#key) return;
    this.#since = drawing ? performance.now() : undefined;
    withStorage((storage) =>
      drawing ? storage.setItem(this.#key, '1') : storage.removeItem(this.#key),
    );
  }

  /** The reader is leaving in good order. */
  leave(): void {
    if (performance.now() - (this.#since ?? 0) < PATIENCE_MS) this.note(false);
  }
}
