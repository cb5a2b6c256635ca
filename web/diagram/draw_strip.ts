// The draws of a captured frame, and how the run on show compares with what the page drew.

import type { ListedDraw, View } from '../api/protocol.ts';
import type { DiagramHost } from '../element/diagram_host.ts';
import { button, make, putPicture, sentence, whenChanged } from '../element/dom.ts';
import type { Pane } from '../element/pane.ts';
import { VERTEX } from './pass_options.ts';

/** In CSS pixels, as the style sheet has it. */
const THUMBNAIL_SIDE = 64;

export class DrawStrip implements Pane {
  readonly #host: DiagramHost;
  readonly #list = make('div', { class: 'draw-list', role: 'toolbar', 'aria-label': 'Draws' });
  readonly #verdict = make('p', { part: 'page-verdict' });
  readonly #element = make('div', { part: 'draws', hidden: '' }, this.#list);
  /** A frame may have thousands, so each is painted when it comes into view. */
  readonly #sight = new IntersectionObserver((entries) => this.#paint(entries), {
    root: this.#list,
    rootMargin: '0px 300px',
  });
  #buttons: HTMLButtonElement[] = [];
  /** The files that the list is of. */
  #files: Blob[] = [];
  #draw = 0;
  /** The draw and the pass whose code was last brought to its result. */
  #begun = '';

  constructor(host: DiagramHost) {
    this.#host = host;
    const tools = host.tools.buttons.filter(({ dataset }) => dataset.when === 'captured');
    this.#element.append(make('div', { class: 'against-page' }, this.#verdict, ...tools));
    host.drawer.before(this.#element);
    new ResizeObserver(() => this.#bringIntoView()).observe(this.#list);
    this.#list.addEventListener('keydown', (event) => {
      const steps = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
      const step = steps[event.key as keyof typeof steps];
      if (!step) return;
      event.preventDefault();
      const next =
        this.#buttons[Math.min(Math.max(this.#draw + step, 1), this.#buttons.length) - 1];
      next?.click();
      next?.focus();
    });
  }

  render(view: View): void {
    const { figure, driver, root } = this.#host;
    this.#element.hidden = !view.draw;
    root.classList.toggle('captured', !!view.draw);
    const files = view.draw ? Object.values(figure.bundle?.images ?? {}) : [];
    if (files.length !== this.#files.length || files.some((file, at) => file !== this.#files[at])) {
      this.#files = files;
      this.#fill(driver.ask('draws'));
    }
    if (!view.draw) return;
    this.#select(view.draw);
    this.#verdict.classList.toggle('stale', view.probe.stale);
    if (view.probe.stale || !(view.values ?? view.listing)) return;
    const run = driver.ask('capturedRun');
    // A vertex's run has no colour to compare. The core would compare the CPU's run of the pixel,
    // which need not be the one that the fragment stage's tab shows.
    const compared = view.pass === VERTEX ? null : run;
    this.#showVerdict([compared?.verdict ?? '', compared?.text ?? '']);
    const place = `${view.draw} ${view.pass}`;
    if (!run?.line || place === this.#begun) return;
    this.#begun = place;
    this.#startAt(view.chosen?.line ?? run.line);
  }

  /** What fed a line is above it. */
  #startAt(line: number): void {
    const { element, rows } = this.#host.code;
    requestAnimationFrame(() => {
      const row = rows.get(line)?.element;
      if (row && !row.hidden) element.scrollTop = row.offsetTop - 0.8 * element.clientHeight;
    });
  }

  #fill(draws: ListedDraw[]): void {
    this.#sight.disconnect();
    this.#draw = 0;
    this.#begun = '';
    const groups: HTMLElement[] = [];
    this.#buttons = draws.map(({ description, target }, index) => {
      const number = index + 1;
      const show = () => this.#host.driver.act('showDraw', { number });
      const thumbnail = make('canvas', { 'data-draw': number, width: 1, height: 1 });
      const each = button(
        `Draw ${number}: ${description}`,
        show,
        thumbnail,
        make('b', {}, `${number}`),
      );
      Object.assign(each, { ariaLabel: each.title, ariaPressed: 'false', tabIndex: -1 });
      if (target !== draws[index - 1]?.target)
        groups.push(make('div', {}, make('small', { title: target }, make('span', {}, target))));
      groups.at(-1)?.append(each);
      this.#sight.observe(thumbnail);
      return each;
    });
    this.#list.replaceChildren(...groups);
  }

  #paint(entries: IntersectionObserverEntry[]): void {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting || !this.#host.figure.isConnected) continue;
      this.#sight.unobserve(target);
      const canvas = target as HTMLCanvasElement;
      const side = Math.ceil(THUMBNAIL_SIDE * Math.min(devicePixelRatio, 2));
      const picture = this.#host.driver.ask('drawThumbnail', {
        number: Number(canvas.dataset.draw),
        side,
      });
      if (picture) putPicture(canvas, picture);
    }
  }

  #select(draw: number): void {
    if (draw === this.#draw) return;
    const [before, now] = [this.#buttons[this.#draw - 1], this.#buttons[draw - 1]];
    this.#draw = draw;
    if (before) Object.assign(before, { ariaPressed: 'false', tabIndex: -1 });
    if (!now) return;
    Object.assign(now, { ariaPressed: 'true', tabIndex: 0 });
    this.#bringIntoView();
  }

  /** Scrolls the list alone, never the page. */
  #bringIntoView(): void {
    const shown = this.#buttons[this.#draw - 1]?.getBoundingClientRect();
    const list = this.#list.getBoundingClientRect();
    if (shown && (shown.left < list.left || shown.right > list.right))
      this.#list.scrollLeft += shown.left - list.left - list.width / 2;
  }

  readonly #showVerdict = whenChanged(([verdict, text]: [string, string]) => {
    this.#verdict.dataset.verdict = verdict;
    this.#verdict.replaceChildren(...sentence(text));
  });
}
