// Gives each marked variable its colour, wherever the listing and the readouts name it.

import type { DiagramHost, MarkedVariable } from '../element/diagram_host.ts';
import { make, rangeOf } from '../element/dom.ts';

export class ColoredNames {
  readonly #host: DiagramHost;
  #undo: (() => void)[] = [];

  constructor(host: DiagramHost) {
    this.#host = host;
  }

  show(variables: MarkedVariable[]): void {
    for (const undo of this.#undo.splice(0)) undo();
    const readouts = [...this.#host.column.querySelectorAll<HTMLElement>('.readouts > *')];
    for (const variable of variables) {
      const { length } = variable.word;
      for (const { line, before } of variable.mentions) {
        const code = this.#host.code.rows.get(line)?.code;
        if (code) this.#wrap(rangeOf(code, before.length, before.length + length), variable);
      }
      const name = readouts.find(({ dataset }) => dataset.variable === variable.name)?.firstChild;
      if (name) this.#wrap(rangeOf(name, 0, variable.name.length), variable);
    }
  }

  #wrap(range: Range, { name, style }: MarkedVariable): void {
    // A name lies within one run of highlighted text.
    if (range.startContainer !== range.endContainer || range.collapsed) return;
    const span = make('span', { class: 'hued', 'data-variable': name, style });
    range.surroundContents(span);
    this.#undo.push(() => {
      const parent = span.parentNode;
      span.replaceWith(...span.childNodes);
      parent?.normalize();
    });
  }
}
