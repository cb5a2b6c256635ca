// The listing, with each line's values beside it.

import type { CodeLine, LineRange, LineTexts, PlacedDiagnostic, View } from '../api/protocol.ts';
import { button, make, sentence } from './dom.ts';
import { foldAt, lineMarkup, roomsOf, valuesWidth } from './markup.ts';
import type { Driver, Pane } from './pane.ts';
import { ValueCell } from './value.ts';

/** In a longer listing a definition may be out of sight, so the chosen line offers the way there. */
const LINES_IN_SIGHT = 60;
/** A line's label and its fading depend on the lines above it. */
const LINES_OF_CONTEXT = 6;

/** A click on a name; a line, for its names to choose from; or the way back from the last one. */
export type NameRequest = { target: Element; x: number; y: number } | number | 'back';

export interface CodeRow {
  element: HTMLElement;
  /** The line's text. */
  code: HTMLElement;
  cells: ValueCell[];
  chooser?: HTMLElement;
  occurrence: HTMLElement;
}

export function makeRow(line: CodeLine): CodeRow {
  const cells = roomsOf(line).map((room) => new ValueCell(room));
  const { element, gutter, text, code, values } = lineMarkup<HTMLElement>(
    make,
    line,
    cells.map((cell) => cell.element),
  );
  element.setAttribute('part', 'line');
  element.dataset.line = `${line.number}`;
  values.setAttribute('part', 'value');
  const chooser = line.choosable ? gutter : undefined;
  const ariaLabel = `Show the picture of line ${line.number}`;
  if (chooser) Object.assign(chooser, { type: 'button', tabIndex: -1, ariaLabel });
  const occurrence = text.appendChild(make('span', { class: 'occurrence' }));
  element.hidden = line.display !== 'shown';
  return { element, code, cells, chooser, occurrence };
}

/** With no range, every line is. */
export const isAmong = (line: number, range?: LineRange) =>
  !range || (line >= range.first && line <= range.last);

export function showValues(rows: Map<number, CodeRow>, lines: LineTexts[], only?: LineRange): void {
  const byLine = new Map(lines.map((line) => [line.number, line]));
  let above = '';
  for (const [number, row] of rows) {
    if (!isAmong(number, only)) continue;
    const line = byLine.get(number);
    row.cells.forEach((cell, index) => cell.show(line?.values[index]));
    row.element.classList.toggle('not-run', !!line?.notRun);
    if (line?.occurrence === undefined && !row.occurrence.title) continue;
    // A label holds for the lines below it, until the next one.
    const label = line?.occurrence?.replaceAll('`', '') ?? '';
    if (row.occurrence.title !== label) row.occurrence.title = row.occurrence.dataset.label = label;
    row.occurrence.classList.toggle('repeated', label === above);
    if (!row.element.hidden && line?.occurrence !== undefined) above = label;
  }
}

export class CodePane implements Pane {
  readonly element = make('div', {
    class: 'listing',
    part: 'code',
    role: 'group',
    'aria-label': 'Code',
  });
  /** By line number. New ones are made whenever the view has a listing. */
  readonly rows = new Map<number, CodeRow>();
  readonly #driver: Driver;
  readonly #followName: (from: NameRequest) => void;
  readonly #names = button(
    'Go to where one of its names is defined (Ctrl+B, or Ctrl+click the name)',
    () => this.#followName(Number(this.#marked?.element.dataset.line)),
    'Go to',
  );
  #marked: CodeRow | undefined;
  #tabStop: HTMLElement | undefined;
  #diagnostics: HTMLElement[] = [];

  constructor(driver: Driver, followName: (from: NameRequest) => void) {
    this.#driver = driver;
    this.#followName = followName;
    this.#names.className = 'chip';
    const onClick = (event: MouseEvent) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.stopImmediatePropagation();
      followName({ target: event.target as Element, x: event.x, y: event.y });
    };
    // It comes before whatever else a click on the code would do.
    this.element.addEventListener('click', onClick, { capture: true });
    this.element.addEventListener('click', (event) => this.#onClick(event));
    this.element.addEventListener('keydown', (event) => this.#onKey(event));
  }

  render(view: View): void {
    if (view.listing) this.#list(view.listing.lines);
    if (view.values) showValues(this.rows, view.values.lines, view.values.only);
    if (view.probe.stale || this.element.ariaBusy) this.#showStaleness(view.probe.stale);
    this.#mark(view.broken ? undefined : this.rows.get(view.chosen?.line ?? 0));
  }

  /** Greying a long listing takes longer than most waits, so only what is in sight is greyed. */
  #showStaleness(stale: boolean): void {
    const only = stale ? this.linesInSight() : undefined;
    this.element.ariaBusy = stale ? 'true' : null;
    for (const { classList, dataset } of this.element.children as Iterable<HTMLElement>)
      classList.toggle('stale', stale && (!dataset.line || isAmong(+dataset.line, only)));
  }

  /** The lines that a reader can see. Of a short listing it gives none, as all are quick to show. */
  linesInSight(): LineRange | undefined {
    const shown = [...this.rows].filter(([, { element }]) => !element.hidden);
    if (shown.length <= LINES_IN_SIGHT) return undefined;
    const { top, bottom } = this.element.getBoundingClientRect();
    const lineAt = (height: number) => {
      let [low, high] = [0, shown.length - 1];
      while (low < high) {
        const middle = (low + high) >> 1;
        if ((shown[middle]?.[1].element.getBoundingClientRect().bottom ?? 0) < height)
          low = middle + 1;
        else high = middle;
      }
      return shown[low]?.[0] ?? 0;
    };
    return {
      first: lineAt(Math.max(top, 0)) - LINES_OF_CONTEXT,
      last: lineAt(Math.min(bottom, innerHeight)),
    };
  }

  /** Each goes under its line, or at the top if that is in another file. */
  showDiagnostics(diagnostics: PlacedDiagnostic[], main: string): void {
    for (const element of this.#diagnostics) element.remove();
    this.#diagnostics = diagnostics.toReversed().map(({ severity, file, line, message }) => {
      const row = file === main ? this.rows.get(line) : undefined;
      const label = make('b', {}, row ? `${severity}: ` : `${file}:${line}: ${severity}: `);
      const element = make(
        'div',
        { part: 'diagnostic', class: severity },
        label,
        ...sentence(message),
      );
      if (row) {
        row.element.hidden = false;
        if (severity === 'error') row.element.classList.add('faulty');
        row.element.append(element);
      } else {
        this.element.prepend(element);
      }
      return element;
    });
    this.scrollTo(this.element.querySelector<HTMLElement>('.faulty'));
  }

  #list(lines: CodeLine[]): void {
    const hadFocus = this.element.matches(':focus-within');
    this.rows.clear();
    const children = document.createDocumentFragment();
    for (const [index, line] of lines.entries()) {
      const folded = foldAt(lines, index);
      if (folded > 0) children.append(this.#makeFold(line.number, folded));
      const row = makeRow(line);
      this.rows.set(line.number, row);
      children.append(row.element);
    }
    this.element.replaceChildren(children);
    this.element.style.setProperty('--digits', `${`${lines.length}`.length}ch`);
    this.element.style.setProperty('--values', valuesWidth(lines));
    this.#marked = undefined;
    this.#setTabStop(this.#choosers()[0]);
    // Code that scrolls must be reachable from the keyboard even with no line to choose.
    this.element.tabIndex = this.#tabStop ? -1 : 0;
    if (hadFocus) this.#tabStop?.focus({ preventScroll: true });
  }

  #makeFold(firstLine: number, count: number): HTMLElement {
    const reveal = () => {
      this.#driver.act('revealListing', { revealed: true });
      this.scrollTo(this.rows.get(firstLine)?.element);
    };
    const fold = button('Show all the code', reveal, `${count} more line${count > 1 ? 's' : ''}`);
    fold.className = 'fold';
    return fold;
  }

  #mark(row: CodeRow | undefined): void {
    if (row === this.#marked) return;
    this.#marked?.element.removeAttribute('aria-current');
    row?.element.setAttribute('aria-current', 'true');
    this.#marked = row;
    this.#names.remove();
    if (this.element.querySelectorAll('.line:not([hidden])').length > LINES_IN_SIGHT)
      row?.occurrence.after(this.#names);
    this.scrollTo(row?.element);
  }

  /** Brings a line into view, unfolding it if need be. */
  readonly reveal = (line: number): void => {
    if (this.rows.get(line)?.element.hidden) this.#driver.act('revealListing', { revealed: true });
    const row = this.rows.get(line)?.element;
    this.scrollTo(row);
    row?.scrollIntoView({ block: 'nearest' });
  };

  /** Scrolls the pane alone, never the page. */
  scrollTo(row: HTMLElement | null | undefined): void {
    if (!row || row.hidden) return;
    const { scrollTop, clientHeight } = this.element;
    if (row.offsetTop < scrollTop || row.offsetTop + row.offsetHeight > scrollTop + clientHeight) {
      this.element.scrollTop = row.offsetTop - clientHeight / 3;
    }
  }

  #choosers(): HTMLElement[] {
    return [...this.rows.values()].flatMap(({ element, chooser }) =>
      chooser && !element.hidden ? chooser : [],
    );
  }

  #setTabStop(chooser: HTMLElement | undefined): void {
    if (this.#tabStop) this.#tabStop.tabIndex = -1;
    if (chooser) chooser.tabIndex = 0;
    this.#tabStop = chooser;
  }

  #onClick(event: MouseEvent): void {
    const line = (event.target as Element).closest<HTMLElement>('[part="line"]')?.dataset.line;
    const chooser = this.rows.get(Number(line))?.chooser;
    const selecting = event.target !== chooser && `${getSelection() ?? ''}` !== '';
    if (!chooser || selecting || event.defaultPrevented) return;
    this.#setTabStop(chooser);
    chooser.focus({ preventScroll: true });
    this.#driver.act('chooseLine', { line });
  }

  #onKey(event: KeyboardEvent): void {
    if (event.key.toLowerCase() === 'b' && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      const line = (event.target as Element).closest<HTMLElement>('[data-line]')?.dataset.line;
      return this.#followName(event.shiftKey ? 'back' : Number(line));
    }
    const choosers = this.#choosers();
    const at = choosers.indexOf(event.target as HTMLElement);
    const index = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: choosers.length - 1 }[
      event.key
    ];
    if (at < 0 || index === undefined || event.defaultPrevented) return;
    event.preventDefault();
    const next = choosers[index];
    if (!next) return;
    this.#setTabStop(next);
    next.focus();
    next.parentElement?.scrollIntoView({ block: 'nearest' });
    if (this.#marked) next.click();
  }
}
