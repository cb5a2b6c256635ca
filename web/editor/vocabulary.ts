// The names that the editor knows, all of them from the core.

import type { Definition } from '../api/protocol.ts';
import type { Ask } from '../element/pane.ts';

export class Vocabulary {
  readonly #ask: Ask;
  #library: Definition[] | undefined;
  #shader: Definition[] | undefined;

  constructor(ask: Ask) {
    this.#ask = ask;
  }

  /** Another shader has compiled. */
  forget(): void {
    this.#shader = undefined;
  }

  get library(): Definition[] {
    return (this.#library ??= this.#ask('definitions', { of: 'library' }));
  }

  /** The author's own, in order. */
  get functions(): Definition[] {
    return this.#own.filter(({ kind, line }) => kind === 'function' && line > 0);
  }

  /** One for each name, with the nearest declaration winning and overloads gathered. */
  visibleAt(file: string, line: number): Map<string, Definition> {
    const local = (each: Definition) => each.lastLineInScope > 0;
    // The line numbers are those of the last text that compiled, so the scope has some slack.
    const inScope = (each: Definition) =>
      each.file === file && each.line <= line && line <= each.lastLineInScope + 2;
    const locals = this.#own.filter((each) => local(each) && inScope(each)).toReversed();
    const found = new Map<string, Definition>();
    for (const each of [
      ...locals,
      ...this.#own.filter((other) => !local(other)),
      ...this.library,
    ]) {
      const first = found.get(each.name);
      if (!first) {
        found.set(each.name, each);
      } else if (
        first.kind === 'function' &&
        each.kind === 'function' &&
        each.include === first.include
      ) {
        const signatures = new Set(`${first.signature}\n${each.signature}`.split('\n'));
        found.set(each.name, { ...first, signature: [...signatures].join('\n') });
      }
    }
    return found;
  }

  get #own(): Definition[] {
    return (this.#shader ??= this.#ask('definitions', { of: 'shader' }));
  }
}
