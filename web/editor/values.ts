// The probed pixel's values, in a gutter. Each is tied to the text of the line that was compiled,
// and so follows that line through edits that have not compiled yet.

import {
  type EditorState,
  type Extension,
  RangeSet,
  RangeValue,
  StateEffect,
  StateField,
  type Text,
} from '@codemirror/state';
import { Decoration, EditorView, gutter, GutterMarker, lineNumbers } from '@codemirror/view';
import type { Line, LineMarks, ValuedLine } from '../api/protocol.ts';
import { make, whenChanged } from '../element/dom.ts';
import type { Driver } from '../element/pane.ts';
import { ValueCell } from '../element/value.ts';

/** Spans the code of a line that has values. */
class Anchor extends RangeValue {
  override startSide = 1;
  override endSide = -1;
  /** The line's number when it was compiled. */
  readonly line: number;

  constructor(line: number) {
    super();
    this.line = line;
  }
}

const setAnchors = StateEffect.define<RangeSet<Anchor>>();
const anchors = StateField.define<RangeSet<Anchor>>({
  create: () => RangeSet.empty as RangeSet<Anchor>,
  update: (set, { effects, changes }) =>
    effects.find((each) => each.is(setAnchors))?.value ?? set.map(changes),
});

/** A line's class names, and what the inspector has to say of it. */
type Mood = [classes: string, remark?: string];

/** By compiled line. */
const setMoods = StateEffect.define<Map<number, Mood>>();
const moods = StateField.define<Map<number, Mood>>({
  create: () => new Map(),
  update: (now, { effects }) => effects.find((each) => each.is(setMoods))?.value ?? now,
});

const lineStyles = EditorView.decorations.compute([anchors, moods], (state) => {
  const marks = [];
  for (const at = state.field(anchors).iter(); at.value; at.next()) {
    const [classes = '', remark] = state.field(moods).get(at.value.line) ?? [];
    const style = Decoration.line({
      class: `valued ${classes}`,
      attributes: remark ? { 'data-remark': remark, title: remark } : {},
    });
    marks.push(style.range(state.doc.lineAt(at.from).from));
  }
  return Decoration.set(marks);
});

function compiledLineAt(state: EditorState, from: number, to: number): number | undefined {
  let line: number | undefined;
  state.field(anchors).between(from, to, (start, _, anchor) => {
    if (start >= from) line ??= anchor.line;
  });
  return line;
}

interface Row {
  line: number;
  cells: ValueCell[];
}

class RowMarker extends GutterMarker {
  readonly line: number;
  readonly rows: Map<Node, Row>;

  constructor(line: number, rows: Map<Node, Row>) {
    super();
    this.line = line;
    this.rows = rows;
  }

  override eq(other: RowMarker): boolean {
    return other.line === this.line;
  }

  override toDOM(): HTMLElement {
    const element = make('div', { class: 'row', 'data-compiled-line': this.line });
    this.rows.set(element, { line: this.line, cells: [] });
    return element;
  }

  override destroy(element: Node): void {
    this.rows.delete(element);
  }
}

function fill(element: HTMLElement, row: Row, line: ValuedLine | undefined): void {
  const values = line?.values ?? [];
  if (row.cells.length !== values.length) {
    row.cells = values.map(() => new ValueCell());
    element.replaceChildren(...row.cells.map((cell) => cell.element));
  }
  values.forEach(({ name, shown }, index) => {
    const cell = row.cells[index];
    cell?.show(shown);
    // `true` speaks for itself, and the gutter is narrow.
    const label = values.length > 1 && name !== 'condition' ? name : undefined;
    if (!cell || cell.element.dataset.name === label) return;
    if (label) cell.element.dataset.name = label;
    else delete cell.element.dataset.name;
  });
  const occurrence =
    values.findLast((value) => value.occurrence)?.occurrence.replaceAll('`', '') ?? '';
  const title = [
    ...values.map(
      ({ name, shown }) => `${name}: ${shown.text.trim()}${shown.standIn ? ' (stand-in)' : ''}`,
    ),
    occurrence,
  ]
    .join('\n')
    .trim();
  if (element.title !== title) element.title = title;
  if (element.dataset.occurrence !== occurrence) element.dataset.occurrence = occurrence;
  element.classList.toggle('chosen', !!line?.chosen);
}

/** The values of one file. */
export class ValueGutter {
  readonly extension: Extension;
  readonly #driver: Driver;
  readonly #file: string;
  /** Those in the DOM. They change at every frame, too often for a transaction each. */
  readonly #rows = new Map<Node, Row>();
  #view: EditorView | undefined;
  #fileNumber: number | undefined;
  #marks: LineMarks | undefined;

  constructor(driver: Driver, file: string) {
    this.#driver = driver;
    this.#file = file;
    const choose = (state: EditorState, from: number, to: number) => {
      const line = compiledLineAt(state, from, to);
      if (line) driver.act('toggleLine', { file, line });
      return line !== undefined;
    };
    const domEventHandlers = {
      click: (view: EditorView, block: { from: number; to: number }) =>
        choose(view.state, block.from, block.to),
    };
    this.extension = [
      anchors,
      moods,
      lineStyles,
      lineNumbers({ domEventHandlers }),
      gutter({
        class: 'values',
        side: 'after',
        domEventHandlers,
        lineMarker: (view, { from, to }) => {
          const line = compiledLineAt(view.state, from, to);
          return line ? new RowMarker(line, this.#rows) : null;
        },
        lineMarkerChange: ({ startState, state }) =>
          startState.field(anchors) !== state.field(anchors),
      }),
      EditorView.domEventHandlers({
        keydown: ({ key, altKey }, { state }) => {
          const { from, to } = state.doc.lineAt(state.selection.main.head);
          return altKey && key === 'Enter' && choose(state, from, to);
        },
      }),
      EditorView.updateListener.of(({ view, viewportChanged, docChanged }) => {
        if (viewportChanged || docChanged)
          queueMicrotask(() => view.dom.isConnected && this.paint(view));
      }),
    ];
  }

  /** `doc` is the text that has just compiled. */
  anchor(doc: Text) {
    const valued = this.#driver.ask('valuedLines', { file: this.#file });
    this.#fileNumber = valued?.file;
    const ranges = (valued?.lines ?? []).flatMap((number) => {
      if (number > doc.lines) return [];
      const { from, to, text } = doc.line(number);
      return from < to ? [new Anchor(number).range(from + Math.max(0, text.search(/\S/)), to)] : [];
    });
    return setAnchors.of(RangeSet.of(ranges, true));
  }

  /** Returns false if the shader has not been probed yet, and the old values stay. */
  paint(view: EditorView, marks = this.#marks): boolean {
    this.#marks = marks;
    const numbers = [...this.#rows.values()].map(({ line }) => line);
    if (numbers.length === 0) return true;
    const lines = this.#driver.ask('valuesBetween', {
      file: this.#file,
      firstLine: Math.min(...numbers),
      lastLine: Math.max(...numbers),
    });
    if (!lines) return false;
    const byNumber = new Map(lines.map((line) => [line.number, line]));
    for (const [element, row] of this.#rows)
      fill(element as HTMLElement, row, byNumber.get(row.line));
    this.#view = view;
    this.#showMoods(
      numbers
        .sort((a, b) => a - b)
        .map((number) => [number, this.#moodOf(number, byNumber.get(number))]),
    );
    return true;
  }

  #moodOf(number: number, valued: ValuedLine | undefined): Mood {
    const here = (line: Line) => line.file === this.#fileNumber && line.number === number;
    const { lit, notes = [], costs = [] } = this.#marks ?? {};
    const note = notes.find(({ line }) => here(line));
    const cost = costs.find(({ line }) => here(line));
    const classes = [
      valued?.chosen && 'chosen',
      (lit ? valued && !lit.some(here) : valued?.notRun) && 'dim',
      note && note.kind !== 'mild' && 'warned',
    ];
    return [
      classes.filter(Boolean).join(' '),
      cost ? `${cost.operations} operations` : note?.text.replaceAll('`', ''),
    ];
  }

  readonly #showMoods = whenChanged((entries: [number, Mood][]) => {
    this.#view?.dispatch({ effects: setMoods.of(new Map(entries)) });
  });
}
