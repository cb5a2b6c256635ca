// Code that can be looked into: the shader's own listing, or a call that is open within it.

import type { LineMarks, LineRange, NamedSite } from '../../api/protocol.ts';
import { type CodeRow, isAmong, makeRow, showValues } from '../code.ts';
import { button, icon, make, whenChanged } from '../dom.ts';
import type { Driver } from '../pane.ts';
import { LoopControl } from './loop.ts';
import { LineMarker } from './marks.ts';

export interface Spot {
  scope: Scope;
  line: number;
  row: CodeRow;
}

export const NO_MARKS: LineMarks = { notes: [], costs: [] };

export class Scope {
  readonly path: number[];
  readonly rows: Map<number, CodeRow>;
  file = 0;
  marks = NO_MARKS;
  /** The lines that call one of the shader's functions. */
  callLines = new Set<number>();
  readonly #driver: Driver;
  readonly #openedLoop: () => void;
  readonly #marker: LineMarker;
  readonly #loops = new Map<number, LoopControl>();
  readonly #calls = new Map<number, { scope: Scope; element: HTMLElement }>();

  /** `openedLoop` fetches what draws a loop's sparklines. */
  constructor(
    driver: Driver,
    openedLoop: () => void,
    path: number[],
    rows = new Map<number, CodeRow>(),
  ) {
    this.#driver = driver;
    this.#openedLoop = openedLoop;
    this.#marker = new LineMarker(driver);
    this.path = path;
    this.rows = rows;
  }

  /** The row that holds this node, here or in an open call. */
  find(node: Element): Spot | undefined {
    for (const { scope, element } of this.#calls.values()) {
      if (element.contains(node)) return scope.find(node);
    }
    const line = Number(
      node.closest('[part="line"]')?.querySelector<HTMLElement>('.gutter')?.dataset.number,
    );
    const row = this.rows.get(line);
    return row && { scope: this, line, row };
  }

  isOpen(call: number): boolean {
    return this.#calls.has(call);
  }

  /** Puts the function's code after `anchor`, with the values of this call. */
  openCall({ site, name }: NamedSite, anchor: Element, close: () => void): Scope | undefined {
    const scope = new Scope(this.#driver, this.#openedLoop, [...this.path, site]);
    const listing = this.#driver.ask('listCall', { path: scope.path });
    if (!listing) return undefined;
    scope.file = listing.file;
    scope.callLines = new Set(listing.callLines);
    const head = make(
      'div',
      { class: 'strip' },
      make('code', {}, name),
      make('span', {}, listing.fileName),
      button(`Close ${name}`, close, icon('close')),
    );
    const element = make(
      'div',
      { part: 'call', role: 'group', 'aria-label': `The call of ${name}` },
      head,
    );
    for (const line of listing.lines) {
      const row = makeRow(line);
      // `data-line` is for the shader's own listing.
      delete row.element.dataset.line;
      if (row.chooser) row.chooser.tabIndex = 0;
      scope.rows.set(line.number, row);
      element.append(row.element);
    }
    element.style.setProperty('--digits', `${`${listing.lines.at(-1)?.number}`.length}ch`);
    anchor.after(element);
    this.#calls.set(site, { scope, element });
    return scope;
  }

  closeCall(site: number): void {
    const opened = this.#calls.get(site);
    this.#calls.delete(site);
    opened?.element.remove();
    for (const pinned of [site, ...(opened ? opened.scope.#pinnable() : [])]) {
      this.#driver.act('pinIteration', { path: [], site: pinned });
    }
  }

  /** It leaves the chosen iterations to the core, which forgets them in a reset. */
  closeAll(): void {
    for (const { element } of this.#calls.values()) element.remove();
    this.#calls.clear();
    for (const loop of this.#loops.values()) loop.close();
    this.showRun();
  }

  showRun(only?: LineRange): void {
    const openLoops = [...this.#loops].flatMap(([site, loop]) => (loop.open ? site : []));
    const run = this.#driver.ask('runInScope', { path: this.path, openLoops });
    if (!run) return;
    if (openLoops.length > 0) this.#openedLoop();
    if (this.path.length > 0) showValues(this.rows, run.lines);
    for (const { site, line } of run.loops) {
      const row = this.rows.get(line);
      if (!row || this.#loops.has(site)) continue;
      const pin = (iteration?: number) => {
        this.#driver.act('pinIteration', { path: this.path, site, iteration });
        this.showRun();
      };
      this.#loops.set(site, new LoopControl(this.rows, line, row, pin));
    }
    for (const [site, loop] of this.#loops) {
      if (loop.open || isAmong(loop.line, only))
        loop.show(run.loops.find((each) => each.site === site));
    }
    for (const { scope } of this.#calls.values()) scope.showRun();
  }

  /** The listing is given its marks, and an open call asks for its own. */
  showMarks(marks = this.#driver.ask('marksInCall', { path: this.path })): void {
    this.marks = marks ?? NO_MARKS;
    this.#mark(this.marks);
    for (const { scope } of this.#calls.values()) scope.showMarks();
  }

  readonly #mark = whenChanged((marks: LineMarks) =>
    this.#marker.show(this.rows, this.file, marks),
  );

  #pinnable(): number[] {
    return [
      ...this.#loops.keys(),
      ...[...this.#calls].flatMap(([site, { scope }]) => [site, ...scope.#pinnable()]),
    ];
  }
}
