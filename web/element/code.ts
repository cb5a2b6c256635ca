// The listing, with each line's values beside it.

import { button, make, sentence } from './dom.ts';
import { hangOf, WIDEST_VALUES } from './measures.ts';
import type { Driver, Pane } from './pane.ts';
import type { Diagnostic, ListedLine, Values, View } from './protocol.ts';
import { ValueCell } from './value.ts';

const SWATCH_CHARACTERS = 2;

export interface CodeRow {
  element: HTMLElement;
  /** The line's text. */
  code: HTMLElement;
  cells: ValueCell[];
  chooser?: HTMLButtonElement;
  occurrence: HTMLElement;
}

function charactersOf({ values }: ListedLine): number {
  const name = (text: string) => (values.length > 1 && text ? text.length + 2 : 0);
  return values.reduce(
    (sum, room) =>
      sum + name(room.name) + room.characters + 1 + (room.swatch ? SWATCH_CHARACTERS : 0),
    0,
  );
}

export function makeRow(line: ListedLine): CodeRow {
  const { number, runs, values } = line;
  const code = make('code');
  for (const [kind, text] of runs)
    code.append(kind === 'plain' ? text : make('span', { class: kind }, text));
  code.style.setProperty('--hang', hangOf(code.textContent));

  const chooser = line.choosable ? make('button', { type: 'button', tabindex: -1 }) : undefined;
  if (chooser) chooser.ariaLabel = `Show the picture of line ${number}`;
  const gutter = chooser ?? make('span');
  gutter.className = 'gutter';
  gutter.dataset.number = `${number}`;

  const named = values.length > 1;
  const cells = values.map((room) => new ValueCell({ ...room, name: named ? room.name : '' }));
  const occurrence = make('span', { class: 'occurrence' });
  const element = make(
    'div',
    { part: 'line', 'data-line': number },
    gutter,
    make('span', { class: 'text' }, code, occurrence),
    make('span', { part: 'value' }, ...cells.map((cell) => cell.element)),
  );
  element.classList.toggle('choosable', line.choosable);
  element.hidden = line.display !== 'shown';
  return { element, code, cells, chooser, occurrence };
}

export function showValues(rows: Map<number, CodeRow>, lines: Values['lines']): void {
  const byLine = new Map(lines.map((line) => [line.number, line]));
  let above = '';
  for (const [number, row] of rows) {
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
  readonly element = make('div', { part: 'code', role: 'group', 'aria-label': 'Code' });
  /** By line number. New ones are made whenever the view has a listing. */
  readonly rows = new Map<number, CodeRow>();
  readonly #driver: Driver;
  #marked: CodeRow | undefined;
  #tabStop: HTMLElement | undefined;
  #diagnostics: HTMLElement[] = [];

  constructor(driver: Driver) {
    this.#driver = driver;
    this.element.addEventListener('click', (event) => this.#onClick(event));
    this.element.addEventListener('keydown', (event) => this.#onKey(event));
  }

  render(view: View): void {
    if (view.listing) this.#list(view.listing.lines);
    if (view.values) showValues(this.rows, view.values.lines);
    this.element.classList.toggle('stale', view.probe.stale);
    this.#mark(view.broken ? undefined : this.rows.get(view.chosen?.line ?? 0));
  }

  /** Each goes under its line, or at the top if that is in another file. */
  showDiagnostics(diagnostics: Diagnostic[], main: string): void {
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

  #list(lines: ListedLine[]): void {
    const hadFocus = this.element.matches(':focus-within');
    this.rows.clear();
    const children = document.createDocumentFragment();
    let widest = 0;
    for (const [index, line] of lines.entries()) {
      if (line.display === 'folded' && lines[index - 1]?.display !== 'folded') {
        children.append(this.#makeFold(lines, index));
      }
      const row = makeRow(line);
      this.rows.set(line.number, row);
      children.append(row.element);
      if (line.display === 'shown') widest = Math.max(widest, charactersOf(line));
    }
    this.element.replaceChildren(children);
    this.element.style.setProperty('--digits', `${`${lines.length}`.length}ch`);
    this.element.style.setProperty('--values', `${Math.min(widest, WIDEST_VALUES)}ch`);
    this.#marked = undefined;
    this.#setTabStop(this.#choosers()[0]);
    // Code that scrolls must be reachable from the keyboard even with no line to choose.
    this.element.tabIndex = this.#tabStop ? -1 : 0;
    if (hadFocus) this.#tabStop?.focus({ preventScroll: true });
  }

  #makeFold(lines: ListedLine[], first: number): HTMLElement {
    let count = 0;
    while (lines[first + count]?.display === 'folded') count++;
    const reveal = () => {
      const next = lines[first]?.number ?? 1;
      this.#driver.act('setFlag', 'revealed', true);
      this.scrollTo(this.rows.get(next)?.element);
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
    this.scrollTo(row?.element);
  }

  /** Brings a line into view, unfolding it if need be. */
  readonly reveal = (line: number): void => {
    if (this.rows.get(line)?.element.hidden) this.#driver.act('setFlag', 'revealed', true);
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
    this.#driver.act('chooseLine', line);
  }

  #onKey(event: KeyboardEvent): void {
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
