// An author's plot, at the top of the code's column.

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
  }

  set shown(shown: boolean) {
    if (!shown) this.#element.remove();
    else if (!this.#element.parentNode) this.#host.column.prepend(this.#element);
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
