// The strip under a line: its exact value and parts, the questions to ask of it, and its calls.

import {
  type LineDetails,
  type LineMarks,
  type NamedSite,
  type PartRow,
  TOOLS,
} from '../api/protocol.ts';
import type { Diagrams, Details } from '../element/diagram_host.ts';
import { button, make, refill, sentence, setText, whenChanged } from '../element/dom.ts';
import { watchButton } from '../element/inspect/tools.ts';
import type { Driver } from '../element/pane.ts';
import { ValueCell } from '../element/value.ts';
import type { Spot } from '../element/inspect/scope.ts';
import { showStaleness } from './staleness.ts';

const COPIED_MS = 1200;

function copyButton(label: string, text: () => string): HTMLButtonElement {
  const report = (outcome: string) => {
    setText(element, outcome);
    setTimeout(() => setText(element, 'Copy'), COPIED_MS);
  };
  const copy = async () => navigator.clipboard.writeText(text());
  const element = button(
    `Copy ${label} at full precision`,
    () =>
      void copy().then(
        () => report('Copied'),
        () => report('Not allowed'),
      ),
    'Copy',
  );
  return element;
}

export class DetailsStrip implements Details {
  readonly #exact = make('code', { class: 'exact' });
  readonly #controls = make('div', { class: 'choices' });
  readonly #parts = make('div', { class: 'parts' });
  readonly #sketch = make('div');
  readonly #notes = make('div', { class: 'notes' });
  readonly element = make(
    'div',
    { part: 'details' },
    this.#controls,
    this.#exact,
    this.#sketch,
    this.#parts,
    this.#notes,
  );
  readonly #driver: Driver;
  readonly #diagrams: Diagrams;
  readonly #toggleCall: (call: NamedSite, spot: Spot) => void;
  readonly #unfolded = new Set<string>();
  #spot: Spot | undefined;
  #details: LineDetails | null = null;
  #cells: ValueCell[] = [];

  constructor(
    driver: Driver,
    diagrams: Diagrams,
    toggleCall: (call: NamedSite, spot: Spot) => void,
  ) {
    this.#driver = driver;
    this.#diagrams = diagrams;
    this.#toggleCall = toggleCall;
  }

  show(spot: Spot | undefined): void {
    if (spot?.row !== this.#spot?.row) {
      this.element.remove();
      spot?.row.element.after(this.element);
    }
    this.#spot = spot;
    if (!spot) return;
    const { scope, line } = spot;
    const details = (this.#details = this.#driver.ask('describeLine', {
      path: scope.path,
      line,
      unfolded: [...this.#unfolded],
    }));
    if (!details) return;
    const { calls, expressions, chosen } = details;
    this.#makeControls({
      calls: calls.map((call) => ({ ...call, open: scope.isOpen(call.site) })),
      expressions,
      chosen: chosen && { ...chosen, exact: '', parts: [] },
      unfolded: this.#unfolded.has(chosen?.name ?? ''),
    });
    this.#exact.hidden = !chosen;
    setText(this.#exact, chosen?.exact || 'not run at this pixel');
    // This is how a reader with no pointer gets a built-in's picture.
    const sketch = chosen && this.#diagrams.sketch({ path: scope.path, site: chosen.site });
    this.#sketch.replaceChildren(sketch ?? '');
    this.#sketch.hidden = !sketch;

    const parts = chosen?.parts ?? [];
    this.#makeParts(
      parts.map(({ name, depth, scalar, unfolds }) => ({
        name,
        depth,
        scalar,
        unfolds,
        open: this.#unfolded.has(name),
      })),
    );
    parts.forEach(({ value }, index) => this.#cells[index]?.show(value));
    this.#showNotes(
      scope.marks.notes.filter(
        (note) => note.line.file === scope.file && note.line.number === line,
      ),
    );
  }

  set stale(stale: boolean) {
    showStaleness(stale, this.#exact, this.#sketch, this.#notes);
  }

  #choose(site: number | undefined, scalar?: number): void {
    if (this.#spot && site !== undefined)
      this.#driver.act('chooseSite', { path: this.#spot.scope.path, site, scalar });
  }

  #unfolder(name: string, open: boolean, label: string): HTMLButtonElement {
    const toggle = () => {
      if (!this.#unfolded.delete(name)) this.#unfolded.add(name);
      this.show(this.#spot);
    };
    const element = button(`Show the parts of ${name}`, toggle, label);
    element.ariaExpanded = `${open}`;
    return element;
  }

  readonly #makeControls = whenChanged(
    (
      form: Omit<LineDetails, 'calls'> & {
        calls: (NamedSite & { open: boolean })[];
        unfolded: boolean;
      },
    ) => {
      const { chosen, expressions } = form;
      const controls: HTMLElement[] = [];
      if (chosen) {
        const options = expressions.map(
          ({ site, name }) => new Option(name, '', false, site === chosen.site),
        );
        const select = make('select', { 'aria-label': 'Part of the line' }, ...options);
        select.addEventListener('change', () =>
          this.#choose(expressions[select.selectedIndex]?.site),
        );
        controls.push(select);
        if (chosen.unfolds) controls.push(this.#unfolder(chosen.name, form.unfolded, 'Unfold'));
        controls.push(copyButton(chosen.name, () => this.#details?.chosen?.exact ?? ''));
        for (const { name, forValue } of TOOLS) {
          if (!chosen.tools.includes(name)) continue;
          const open = () => this.#driver.act('openTool', { name, ofChosen: true });
          controls.push(button(forValue.hint, open, forValue.label));
        }
        controls.push(watchButton(() => this.#diagrams.addWatch()));
      }
      for (const call of form.calls) {
        const toggle = () => this.#spot && this.#toggleCall(call, this.#spot);
        const opener = button(
          'Show this call’s code and values',
          toggle,
          'Open ',
          make('code', {}, call.name),
        );
        opener.ariaExpanded = `${call.open}`;
        controls.push(opener);
      }
      refill(this.#controls, controls);
    },
  );

  readonly #makeParts = whenChanged(
    (parts: (Omit<PartRow, 'exact' | 'value'> & { open: boolean })[]) => {
      this.#cells = parts.map(() => new ValueCell());
      const rows = parts.map(({ name, depth, scalar, unfolds, open }, index) => {
        const label = unfolds
          ? this.#unfolder(name, open, name)
          : button(
              `Show the picture of ${name}`,
              () => this.#choose(this.#details?.chosen?.site, scalar),
              name,
            );
        label.style.marginLeft = `${2 * depth}ch`;
        const copy = copyButton(name, () => this.#details?.chosen?.parts[index]?.exact ?? '');
        return make('div', {}, label, this.#cells[index]?.element ?? '', copy);
      });
      refill(this.#parts, rows);
    },
  );

  readonly #showNotes = whenChanged((notes: LineMarks['notes']) =>
    this.#notes.replaceChildren(
      ...notes.map(({ kind, text }) => make('div', { 'data-note': kind }, ...sentence(text))),
    ),
  );
}
