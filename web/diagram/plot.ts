// An author's plot, between the picture and the code.

import type { DiagramHost } from '../element/diagram_host.ts';
import { makeSvg } from '../element/dom.ts';
import { paint } from './svg.ts';

/** A row of pixels that takes longer goes on in later frames. */
const BUDGET_SECONDS = 0.004;

export class PlotPane {
  readonly #host: DiagramHost;
  readonly #painted: () => void;
  readonly #svg = makeSvg('svg', { role: 'group', 'aria-label': 'Plot' });
  readonly #element: HTMLElement;
  #size: [number, number] | undefined;
  #stale = false;
  #frame = 0;

  constructor(host: DiagramHost, painted: () => void) {
    this.#host = host;
    this.#painted = painted;
    this.#element = host.plot.element;
    this.#element.part.add('plot');
    this.#element.append(this.#svg);
    new ResizeObserver(() => {
      this.#size = undefined;
      this.draw(this.#stale);
    }).observe(this.#element);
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
