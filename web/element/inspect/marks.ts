// What the inspector says about single lines: which are lit, what went wrong, what they cost.

import type { Line, LineMarks } from '../../api/protocol.ts';
import type { CodeRow } from '../code.ts';
import { make } from '../dom.ts';

/** Marks the rows of one file. It adds nothing that could move them. */
export class LineMarker {
  #undo: (() => void)[] = [];

  show(rows: Map<number, CodeRow>, file: number, marks: LineMarks): void {
    for (const undo of this.#undo.splice(0)) undo();
    const rowAt = (line: Line) => (line.file === file ? rows.get(line.number) : undefined);

    for (const line of marks.lit ?? []) this.#set(rowAt(line), 'lit');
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

  #set(row: CodeRow | undefined, name: string, value = ''): void {
    row?.element.setAttribute(`data-${name}`, value);
    this.#undo.push(() => row?.element.removeAttribute(`data-${name}`));
  }

  #remark(row: CodeRow | undefined, remark: HTMLElement): void {
    row?.occurrence.after(remark);
    this.#undo.push(() => remark.remove());
  }
}
