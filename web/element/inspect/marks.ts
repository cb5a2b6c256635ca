// What the inspector says about single lines: which are lit, what went wrong, what they cost.

import type { Line, LineMarks } from '../../api/protocol.ts';
import type { CodeRow } from '../code.ts';
import { button, make } from '../dom.ts';
import type { Driver } from '../pane.ts';

/** For beside a `half-precision` hazard. */
export function halfOffer(driver: Driver): HTMLButtonElement {
  const show = () => driver.act('computeInHalves', { on: true });
  const offer = button(
    'Show the picture and the values as phones compute them',
    show,
    'Show in 16 bits',
  );
  offer.className = 'chip offer';
  return offer;
}

/** Marks the rows of one file. It adds nothing that could move them. */
export class LineMarker {
  readonly #driver: Driver;
  #undo: (() => void)[] = [];
  /** It is kept, since marks are made afresh many times between a press and its release. */
  #offer: HTMLElement | undefined;

  constructor(driver: Driver) {
    this.#driver = driver;
  }

  show(rows: Map<number, CodeRow>, file: number, marks: LineMarks): void {
    for (const undo of this.#undo.splice(0)) undo();
    const rowAt = (line: Line) => (line.file === file ? rows.get(line.number) : undefined);

    for (const line of marks.lit ?? []) this.#set(rowAt(line), 'lit');
    this.#showOffer(marks.notes.flatMap((note) => (note.offersHalf && rowAt(note.line)) || [])[0]);
    for (const note of marks.notes) {
      const row = rowAt(note.line);
      if (!row || row.element.dataset.note) continue;
      const text = note.text.replaceAll('`', '');
      this.#set(row, 'note', note.kind);
      this.#remark(row, make('span', { part: 'remark', title: text }, text));
    }
    const most = Math.max(...marks.costs.map(({ operations }) => operations));
    for (const cost of marks.costs) {
      const bar = make('span', { part: 'cost' }, `${cost.operations}`);
      bar.style.setProperty('--share', `${cost.operations / most}`);
      this.#remark(rowAt(cost.line), bar);
    }
  }

  #showOffer(row: CodeRow | undefined): void {
    const text = row?.occurrence.parentElement;
    if (!text) this.#offer?.remove();
    else if (this.#offer?.parentElement !== text)
      text.append((this.#offer ??= halfOffer(this.#driver)));
  }

  #set(row: CodeRow | undefined, name: string, value = ''): void {
    row?.element.setAttribute(`data-${name}`, value);
    this.#undo.push(() => row?.element.removeAttribute(`data-${name}`));
  }

  #remark(row: CodeRow | undefined, remark: HTMLElement): void {
    row?.occurrence.after(remark);
    this.#undo.push(() => remark.remove());
  }
}
