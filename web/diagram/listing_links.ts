// From a name in the listing to its definition. The listing has only the shader's own file, so a
// definition there is scrolled to, and one from another file opens under the line.

import type { LinkedName } from '../api/protocol.ts';
import type { CodePane, NameRequest } from '../element/code.ts';
import type { DiagramHost } from '../element/diagram_host.ts';
import { button, icon, make, rangeOf } from '../element/dom.ts';
import { lineMarkup } from '../element/markup.ts';
import { placeOfName, whereIs } from '../element/name_places.ts';
import type { Driver } from '../element/pane.ts';

/** A row of the listing, or with a `file`, of a definition that is open in it. */
interface Origin {
  element: HTMLElement;
  line: number;
  file?: string;
}

/** Something that was opened or gone to. It is over once `element` has left the page. */
interface Visit {
  element: HTMLElement;
  end(): void;
}

function focusRow(row: HTMLElement): void {
  const chooser = row.querySelector<HTMLElement>('button.gutter');
  if (!chooser) row.tabIndex = -1;
  (chooser ?? row).focus({ preventScroll: true });
}

export class ListingLinks {
  readonly #driver: Driver;
  readonly #code: CodePane;
  readonly #origins = new WeakMap<Element, Origin>();
  readonly #menu = make('div', { class: 'name-menu', role: 'group', 'aria-label': 'Go to' });
  #visits: Visit[] = [];

  constructor({ driver, code }: DiagramHost) {
    this.#driver = driver;
    this.#code = code;
  }

  follow(from: NameRequest): void {
    this.#visits = this.#visits.filter(({ element }) => element.isConnected);
    if (from === 'back') return this.#visits.at(-1)?.end();
    if (typeof from === 'number') return this.#toggleMenu(from);
    const row = from.target.closest<HTMLElement>('.line');
    const origin = row && (this.#origins.get(row) ?? this.#listed(Number(row.dataset.line)));
    const code = row?.querySelector('code');
    if (!origin || !code) return;
    const { x, y } = from;
    const link = this.#linksOf(origin).find(({ name, nth }) => {
      const at = placeOfName(code.textContent, name, nth);
      const boxes = at === undefined ? [] : rangeOf(code, at, at + name.length).getClientRects();
      return [...boxes].some(
        (box) => x >= box.left && x <= box.right && y >= box.top - 3 && y <= box.bottom + 3,
      );
    });
    if (link) this.#go(origin, link);
  }

  #listed(line: number): Origin | undefined {
    const element = this.#code.rows.get(line)?.element;
    return element && { element, line };
  }

  #linksOf({ file, line }: Origin): LinkedName[] {
    return this.#driver.ask('nameLinks', { file, line }) ?? [];
  }

  #toggleMenu(line: number): void {
    const origin = this.#listed(line);
    const wasOpen = origin?.element.nextElementSibling === this.#menu;
    this.#menu.remove();
    if (!origin || wasOpen) return;
    const elsewhere = this.#linksOf(origin).filter((link) => !link.own || link.line !== line);
    const once = new Map(elsewhere.map((link) => [`${link.name} ${link.file} ${link.line}`, link]));
    const choices = [...once.values()].map((link) =>
      button(
        `Go to ${link.name}`,
        () => this.#go(origin, link),
        make('code', {}, link.name),
        ` ${whereIs(link, link.own)}`,
      ),
    );
    this.#menu.replaceChildren(
      ...(choices.length ? choices : ['No name here is defined on another line.']),
    );
    this.#menu.onkeydown = (event) => {
      if (event.key !== 'Escape') return;
      event.preventDefault();
      focusRow(origin.element);
      this.#menu.remove();
    };
    origin.element.after(this.#menu);
    choices[0]?.focus();
  }

  #go(origin: Origin, link: LinkedName): void {
    const visit = link.own ? this.#scrollTo(link.line, origin) : this.#open(link, origin);
    this.#menu.remove();
    if (visit) this.#visits.push(visit);
  }

  #scrollTo(line: number, origin: Origin): Visit | undefined {
    if (!origin.file && line === origin.line) return undefined;
    // Unfolding a line makes all the rows anew.
    this.#show(line);
    const row = this.#code.rows.get(line);
    if (!row) return undefined;
    const end = () => {
      back.remove();
      if (origin.file) this.#showRow(origin.element);
      else this.#show(origin.line);
    };
    const label = origin.file ? '← Back' : `← Back to ${origin.line}`;
    const back = button('Go back (Ctrl+Shift+B)', end, label);
    back.className = 'chip back';
    row.element.querySelector('.back')?.remove();
    row.occurrence.after(back);
    return { element: back, end };
  }

  #show(line: number): void {
    if (this.#code.rows.get(line)?.element.hidden) this.#code.reveal(line);
    const row = this.#code.rows.get(line)?.element;
    if (row) this.#showRow(row);
  }

  #showRow(row: HTMLElement): void {
    this.#code.scrollTo(row);
    // Where the page scrolls and the listing does not, the lines after this one should show too.
    const { top, bottom } = row.getBoundingClientRect();
    row.scrollIntoView({ block: top < 0 || bottom > innerHeight ? 'start' : 'nearest' });
    focusRow(row);
  }

  #open(link: LinkedName, origin: Origin): Visit | undefined {
    const { name, file, lastLine } = link;
    const label = `The definition of ${name}`;
    const open = this.#visits.find(
      ({ element }) => element.previousElementSibling === origin.element,
    );
    open?.element.remove();
    const text = this.#driver.ask('fileText', { file });
    const above = text?.split('\n', link.firstLine - 1) ?? [];
    // It starts with the comment above it.
    const firstLine = above.findLastIndex((line) => !line.startsWith('//')) + 2;
    const lines = text && this.#driver.ask('highlight', { text, firstLine });
    if (!lines) return undefined;
    const rows = lines.slice(0, lastLine - firstLine + 1).map((runs, index) => {
      const number = firstLine + index;
      const { element } = lineMarkup<HTMLElement>(
        make,
        { number, runs, display: 'shown', choosable: false, values: [] },
        [],
      );
      this.#origins.set(element, { element, line: number, file });
      return element;
    });
    const end = () => {
      element.remove();
      this.#showRow(origin.element);
    };
    const close = button(`Close ${name}`, end, icon('close'));
    const head = make(
      'div',
      { class: 'head' },
      make('code', {}, name),
      make('span', {}, file),
      close,
    );
    const element = make(
      'div',
      { part: 'definition', role: 'group', 'aria-label': label },
      head,
      ...rows,
    );
    element.style.setProperty('--digits', `${`${lastLine}`.length}ch`);
    origin.element.after(element);
    element.scrollIntoView({ block: 'nearest' });
    close.focus();
    return { element, end };
  }
}
