// A figure that stays in view while its text scrolls. Beside the text, styles do all the work. Above
// it, as on a phone, the text first rises over the figure's code and controls, and then goes on
// under its picture.

import { button } from '../../element/dom.ts';
import type { FragScope } from '../../element/element.ts';

/** Of the screen's height, the most that stays covered. */
const COVER_SHARE = 0.58;
/** Scrolling this far puts away a figure that the reader has drawn down. */
const PUT_AWAY_PX = 120;

export class Scene {
  readonly figure: FragScope;
  readonly #section: HTMLElement;
  readonly #holder: HTMLElement;
  readonly #content: HTMLElement;
  readonly #text: HTMLElement;
  readonly #tab = button(
    'Show the rest of the figure',
    () => this.#drawDown(this.#drawnDownAt === undefined),
    'Controls',
  );
  #cover = 0;
  /** Where the page was when the reader asked for the whole figure, over the text. */
  #drawnDownAt: number | undefined;

  constructor(section: HTMLElement) {
    const find = <Found extends HTMLElement>(selector: string) =>
      section.querySelector(selector) as Found;
    this.#section = section;
    this.figure = find<FragScope>('frag-scope');
    this.#holder = find('.held');
    this.#content = find('.held > .figure');
    this.#text = find('.passing');
    this.#tab.className = 'tab';
    this.#holder.append(this.#tab);
    this.#drawDown(false);
    // The keyboard must not walk into controls that the text covers.
    this.figure.addEventListener('keyup', ({ key }) => key === 'Tab' && this.#drawDown(true));
    new ResizeObserver(() => this.measure()).observe(this.#content);
    void this.figure.ready.then(() => this.measure());
    addEventListener('resize', () => this.measure());
    addEventListener('scroll', () => this.#followScroll(), { passive: true });
  }

  /** How much of the top of the screen the figure keeps from the text, once it has stuck. */
  get cover(): number {
    return this.#cover;
  }

  holds(node: Node): boolean {
    return this.#text.contains(node);
  }

  /** Call it when the figure may have gained or lost a plot. */
  measure(): void {
    const isBeside = getComputedStyle(this.#section).display === 'grid';
    const isLive = this.figure.parentElement?.matches('.ready');
    const kept = isLive
      ? this.figure.shadowRoot?.querySelectorAll('[part="stage"], [part="plot"]')
      : this.#content.querySelectorAll('.still :is(img, .plot)');
    // A floating figure has left its place, whose measures still hold.
    if (this.figure.parentElement?.matches('.floating')) return;
    const { top } = this.#content.getBoundingClientRect();
    const heights = [...(kept ?? [])].map((part) => part.getBoundingClientRect().bottom - top);
    this.#cover = isBeside ? 0 : Math.min(Math.max(0, ...heights), COVER_SHARE * innerHeight);
    this.#section.style.setProperty('--cover', `${this.#cover}px`);
    this.#crop();
  }

  /** An editor may have taken the plot's place, with no change of size to tell of it. */
  #followScroll(): void {
    const { top, bottom } = this.#section.getBoundingClientRect();
    if (top < innerHeight && bottom > 0) this.measure();
  }

  #crop(): void {
    const { top, bottom } = this.#section.getBoundingClientRect();
    const { style } = this.#section;
    const full = this.#content.offsetHeight;
    // A step may change the figure's height, which must not move the text that is being read.
    const isBeingRead = top < 0 && bottom > 0 && !this.figure.matches(':focus-within');
    if ((bottom > 0 && !isBeingRead) || !this.#section.matches('.measured'))
      style.setProperty('--full', `${full}px`);
    this.#section.classList.add('measured');
    const room = this.#text.getBoundingClientRect().top - this.#holder.getBoundingClientRect().top;
    const isCovered = this.#cover > 0 && room < full - 1;
    if (Math.abs(scrollY - (this.#drawnDownAt ?? scrollY)) > PUT_AWAY_PX)
      return this.#drawDown(false);
    this.#section.classList.toggle('cropped', isCovered);
    const shown =
      this.#drawnDownAt === undefined ? Math.max(room, this.#cover) : this.figure.offsetHeight;
    if (isCovered) this.#holder.style.setProperty('--shown', `${shown}px`);
  }

  #drawDown(down: boolean): void {
    this.#drawnDownAt = down ? scrollY : undefined;
    this.#tab.textContent = down ? 'Less' : 'Controls';
    this.#tab.ariaExpanded = `${down}`;
    this.#crop();
  }
}
