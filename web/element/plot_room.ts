// The place of a figure's plot. It is kept while the diagrams are on their way, so that their
// coming moves nothing.

import { make } from './dom.ts';

export class PlotRoom {
  readonly element = make('div', { class: 'plot' });
  readonly #root: HTMLElement;
  readonly #stage: HTMLElement;
  readonly #column: HTMLElement;
  #shown = false;

  constructor(root: HTMLElement, stage: HTMLElement, column: HTMLElement) {
    this.#root = root;
    this.#stage = stage;
    this.#column = column;
  }

  set shown(shown: boolean) {
    this.#shown = shown;
    this.place();
  }

  /** Under a picture that sticks, it sticks too, and so stays in sight of the controls. */
  place(): void {
    if (!this.#shown) this.element.remove();
    else if (this.#root.dataset.layout === 'stack') {
      if (this.#stage.nextSibling !== this.element) this.#stage.after(this.element);
    } else if (this.element.parentNode !== this.#column) this.#column.prepend(this.element);
  }
}
