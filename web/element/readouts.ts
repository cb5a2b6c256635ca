// Values with no line to stand beside.

import type { View } from '../api/protocol.ts';
import { make, whenChanged } from './dom.ts';
import { READOUT_ROOM, readoutMarkup } from './markup.ts';
import type { Pane } from './pane.ts';
import { ValueCell } from './value.ts';

export class Readouts implements Pane {
  readonly element = make('div', { class: 'readouts', part: 'inputs', hidden: '' });
  #cells: ValueCell[] = [];

  render({ values, probe }: View): void {
    this.element.classList.toggle('stale', probe.stale);
    if (!values) return;
    this.#list(values.readouts.map(({ name }) => name));
    values.readouts.forEach(({ shown }, index) => this.#cells[index]?.show(values.probed && shown));
  }

  readonly #list = whenChanged((names: string[]) => {
    this.#cells = [];
    this.element.hidden = names.length === 0;
    const items = names.map((name) => {
      const cell = new ValueCell(READOUT_ROOM);
      this.#cells.push(cell);
      return readoutMarkup<HTMLElement>(make, name, cell.element);
    });
    this.element.replaceChildren(...items);
  });
}
