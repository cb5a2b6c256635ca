// An author's plot, between the picture and the code.

import type { DiagramHost } from '../element/diagram_host.ts';
import { make, makeSvg } from '../element/dom.ts';
import { paint } from './svg.ts';

/** A row of pixels that takes longer goes on in later frames. */
const BUDGET_SECONDS = 0.004;

export class PlotPane {
  readonly #host: DiagramHost;
  readonly #painted: () => void;
  readonly #svg = makeSvg('svg', { role: 'group', 'aria-label': 'Plot' });
  readonly #element = make('div', { class: 'plot', part: 'plot' }, this.#svg);
  #size: [number, number] | undefined;
  #stale = false;
  #frame = 0;

  constructor(host: DiagramHost, painted: () => void) {
    this.#host = host;
    this.#painted = painted;
    new ResizeObserver(() => {
      this.#size = undefined;
      this.draw(this.#stale);
    }).observe(this.#element);
    new MutationObserver(() => this.#element.parentNode && this.#place()).observe(host.root, {
      attributeFilter: ['data-layout'],
    });
  }

  set shown(shown: boolean) {
    if (shown) this.#place();
    else this.#element.remove();
  }

  /** Under a picture that sticks, it sticks too, and so stays in sight of the controls. */
  #place(): void {
    const { root, stage, column } = this.#host;
    if (root.dataset.layout === 'stack') {
      if (stage.element.nextSibling !== this.#element) stage.element.after(this.#element);
    } else if (this.#element.parentNode !== column) {
      column.prepend(this.#element);
    }
  }

  draw(stale: boolean): void {
    cancelAnimationFrame(this.#frame);
    this.#stale = stale;
    if (!this.#element.isConnected) return;
    const size = (this.#size ??= [this.#svg.clientWidth, this.#svg.clientHeight]);
    const drawing = this.#host.driver.ask('drawPlot', { size, budgetSeconds: BUDGET_SECONDS });
    this.#element.classList.toggle('stale', stale || !drawing);
    if (drawing) paint(this.#svg, drawing, 'panel');
    else this.#frame = requestAnimationFrame(() => this.draw(stale));
    this.#painted();
  }
}
