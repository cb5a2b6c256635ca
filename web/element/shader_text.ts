// The one owner of a shader's files and images while it is in a figure. An editor writes to it, and
// the figure is told when to read it. Nothing flows back: a shader that the page sets is another
// ShaderText, which gets an editor of its own.

import type { Bundle } from './bundle.ts';

export class ShaderText {
  /** As the page supplied it. */
  readonly original: Bundle;
  #latest: Bundle;
  #shown: Bundle;
  #show: (() => void) | undefined;

  /** `show` has the figure load `shown`. */
  constructor(original: Bundle, show: () => void) {
    this.original = this.#latest = this.#shown = original;
    this.#show = show;
  }

  /** With every edit. This is what a draft stores. */
  get latest(): Bundle {
    return this.#latest;
  }

  /** What the figure runs. It stays behind `latest` while the reader types. */
  get shown(): Bundle {
    return this.#shown;
  }

  /** Whether there are edits that the figure has not been given. */
  get pending(): boolean {
    return this.#latest.files !== this.#shown.files || this.#latest.images !== this.#shown.images;
  }

  /** Whether the figure has gone on to another shader. */
  get closed(): boolean {
    return !this.#show;
  }

  edit(changes: Partial<Bundle>): void {
    const { main, files, images } = { ...this.#latest, ...changes };
    this.#latest = { main, files, images };
  }

  /** Gives the figure the pending edits. */
  publish(): void {
    if (!this.pending || !this.#show) return;
    this.#shown = this.#latest;
    this.#show();
  }

  /** Late edits can still be made and stored, but they no longer reach the figure. */
  close(): void {
    this.#show = undefined;
  }
}
