// Gives a figure the attributes of the step that is being read.

import type { Settings } from '../../element/attributes.ts';
import { make } from '../../element/dom.ts';
import type { Scene } from './scene.ts';

/** A step is being read once its top is this far down the room that the figure leaves. */
const READING_SHARE = { beside: 0.45, below: 0.5 };

export class Steps {
  readonly #scene: Scene;
  readonly #items: HTMLElement[];
  readonly #changes: Settings[];
  /** The figure's own text for each attribute that some step changes. */
  readonly #own: [name: string, text: string | null][];
  readonly #status: Element;
  readonly #buttons: [button: Element, move: number][];
  /** These count from 0, and are -1 before the first. A link below the steps goes one past the last. */
  #current = -1;
  #scrolledTo = -1;
  /** While the page scrolls there by itself, the steps on the way do not count. */
  #goal: number | undefined;

  constructor(scene: Scene, block: HTMLElement) {
    const find = (selector: string) => block.querySelector(`.stepper ${selector}`) as Element;
    this.#scene = scene;
    this.#items = [...block.querySelectorAll<HTMLElement>('[data-step]')];
    this.#changes = this.#items.map(({ dataset }) => JSON.parse(dataset.step ?? '') as Settings);
    const names = Object.keys(this.#changes.at(-1) ?? {});
    this.#own = names.map((name) => [name, scene.figure.getAttribute(name)]);
    this.#status = find('[role="status"]');
    this.#buttons = [
      [find('.back'), -1],
      [find('.next'), 1],
    ];
    for (const [button, move] of this.#buttons)
      button.addEventListener('click', () => this.#goTo(this.#current + move));
    for (const [index, item] of this.#items.entries())
      item.addEventListener('click', () => this.#choose(index), { capture: true });
    addEventListener('scroll', () => this.#followScroll(), { passive: true });
    for (const type of ['wheel', 'touchmove'])
      addEventListener(type, () => (this.#goal = undefined), { passive: true });
    this.#tell();
    this.#followScroll();
  }

  /** A link starts from the step that it is in, or else from the figure's own attributes. */
  prepareFor(link: Element): void {
    const index = this.#items.findIndex((item) => item.contains(link));
    const place = this.#items.at(-1)?.compareDocumentPosition(link);
    this.#show(place === Node.DOCUMENT_POSITION_FOLLOWING ? this.#items.length : index);
  }

  get #readingLine(): number {
    const { cover } = this.#scene;
    return cover + (innerHeight - cover) * READING_SHARE[cover > 0 ? 'below' : 'beside'];
  }

  get #atReadingLine(): number {
    const line = this.#readingLine;
    return this.#items.findLastIndex((item) => item.getBoundingClientRect().top <= line);
  }

  /** A scroll is reported a frame late, and one from before the press must not undo it. */
  #choose(index: number): void {
    this.#scrolledTo = this.#atReadingLine;
    this.#show(index);
  }

  #followScroll(): void {
    const index = this.#atReadingLine;
    if (index === this.#scrolledTo) return;
    const [from, goal] = [this.#scrolledTo, this.#goal];
    this.#scrolledTo = index;
    const isOnTheWay = goal !== undefined && (index - from) * (goal - index) > 0;
    if (isOnTheWay) return;
    this.#goal = undefined;
    this.#show(index);
  }

  #goTo(index: number): void {
    const item = this.#items[index];
    if (!item) return;
    this.#choose(index);
    // The focus stays on the button, so a screen reader is told the sentence.
    this.#status.append(make('span', { class: 'unseen' }, `. ${item.innerText}`));
    this.#goal = index;
    const { cover } = this.#scene;
    const place = cover > 0 ? cover + 20 : this.#readingLine - 0.1 * innerHeight;
    // The next step must stay short of the line, however short this one is.
    const { top, height } = item.getBoundingClientRect();
    scrollBy({ top: top - Math.max(place, this.#readingLine - height + 4) });
  }

  #show(index: number): void {
    if (index === this.#current) return;
    this.#current = index;
    const { figure } = this.#scene;
    for (const [name, own] of this.#own) {
      const text = this.#changes[index]?.[name] ?? own;
      if (text === null) figure.removeAttribute(name);
      else figure.setAttribute(name, text);
    }
    // The sentence speaks of its own settings, and not of what a link or a slider has left.
    if (figure.parentElement?.matches('.ready')) figure.reset();
    this.#scene.measure();
    this.#tell();
  }

  #tell(): void {
    const count = this.#items.length;
    for (const [index, item] of this.#items.entries()) {
      if (index === this.#current) item.setAttribute('aria-current', 'step');
      else item.removeAttribute('aria-current');
    }
    this.#status.textContent = this.#items[this.#current]
      ? `${this.#current + 1} of ${count}`
      : `${count} steps`;
    for (const [button, move] of this.#buttons)
      button.setAttribute('aria-disabled', `${!this.#items[this.#current + move]}`);
  }
}
