// A histogram with the two ends of a range on it, which a mouse, a finger or the arrow keys move.

import type { Histogram } from '../api/protocol.ts';
import { make, makeSvg, setText } from '../element/dom.ts';

export type Ends = [low: number, high: number];

/** A finger that has moved this far sideways is not scrolling the page. */
const SLOP_PX = 6;
const STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
};

/** A float's number without the digits that only a double has. */
export const tidy = (value: number) => +value.toPrecision(7);

/** The outline of the bins, in a box of one unit a bin and one unit high. */
function outlineOf(heights: number[]): string {
  // A bin with anything in it must not look empty.
  const tops = heights.map((height) => `V${1 - (height && Math.max(height, 0.03))}h1`);
  return `M0 1${tops.join('')}V1z`;
}

export class RangeChart {
  readonly element: HTMLElement;
  readonly #bins = makeSvg('svg', { preserveAspectRatio: 'none', 'aria-hidden': 'true' });
  readonly #thumbs = ['Low', 'High'].map((name) =>
    make('div', { class: 'thumb', role: 'slider', tabindex: 0, 'aria-label': `${name} end` }),
  );
  readonly #labels = [make('span'), make('span')];
  readonly #zero = make('span', { class: 'zero' }, '0');
  readonly #change: (ends: Ends) => void;
  #histogram: Histogram | undefined;
  /** What came during a drag, whose scale must hold still. */
  #waiting: Histogram | undefined;
  #ends: Ends = [0, 1];
  #drag: { end: number; from: number; moves: boolean } | undefined;

  constructor(change: (ends: Ends) => void) {
    this.#change = change;
    const axis = make('div', { class: 'axis', 'aria-hidden': 'true' }, ...this.#labels, this.#zero);
    this.element = make('div', { class: 'range-chart' }, this.#bins, ...this.#thumbs, axis);
    this.element.addEventListener('pointerdown', (event) => this.#grab(event));
    this.element.addEventListener('pointermove', (event) => this.#follow(event));
    this.element.addEventListener('pointerup', (event) => {
      if (this.#drag) this.#moveEnd(this.#drag.end, this.#valueAt(event));
    });
    this.element.addEventListener('lostpointercapture', () => this.#letGo());
    this.#thumbs.forEach((thumb, end) =>
      thumb.addEventListener('keydown', (event) => this.#onKey(event, end)),
    );
  }

  show(histogram: Histogram): void {
    this.#waiting = this.#drag && histogram;
    if (!this.#drag) this.#draw((this.#histogram = histogram));
    this.#place([histogram.range.low, histogram.range.high]);
  }

  #draw({ heights, low, high, span }: Histogram): void {
    this.#bins.setAttribute('viewBox', `0 0 ${heights[0]?.length ?? 1} 1`);
    this.#bins.replaceChildren(...heights.map((bins) => makeSvg('path', { d: outlineOf(bins) })));
    this.#labels.forEach((label, end) => setText(label, end ? high : low));
    const zero = this.#shareOf(0);
    this.#zero.hidden = zero < 0.15 || zero > 0.85;
    this.#zero.style.left = `${100 * zero}%`;
    for (const thumb of this.#thumbs) {
      thumb.ariaValueMin = `${tidy(span.low)}`;
      thumb.ariaValueMax = `${tidy(span.high)}`;
    }
  }

  #place(ends: Ends): void {
    this.#ends = ends;
    this.#thumbs.forEach((thumb, end) => {
      const value = ends[end] ?? 0;
      thumb.ariaValueNow = `${tidy(value)}`;
      this.element.style.setProperty(end ? '--high' : '--low', `${100 * this.#shareOf(value)}%`);
    });
  }

  #shareOf(value: number): number {
    const { low = 0, high = 1 } = this.#histogram?.span ?? {};
    return Math.max(0, Math.min(1, (value - low) / (high - low)));
  }

  #valueAt({ clientX }: PointerEvent): number {
    const { left, width } = this.element.getBoundingClientRect();
    const { low = 0, high = 1 } = this.#histogram?.span ?? {};
    return low + Math.max(0, Math.min(1, (clientX - left) / width)) * (high - low);
  }

  /** To the nearest step that is short of the other end. */
  #moveEnd(end: number, value: number): void {
    const step = this.#histogram?.step ?? 1;
    const [low, high] = this.#ends;
    const wanted = end ? Math.max(value, low + step) : Math.min(value, high - step);
    const rounded = +(Math.round(wanted / step) * step).toPrecision(9);
    this.#ends = end ? [low, rounded] : [rounded, high];
    this.#change(this.#ends);
  }

  #grab(event: PointerEvent): void {
    if (event.button !== 0) return;
    const [low, high] = this.#ends;
    const end = +(this.#valueAt(event) > (low + high) / 2);
    this.#drag = { end, from: event.clientX, moves: event.pointerType === 'mouse' };
    this.element.setPointerCapture(event.pointerId);
    event.preventDefault();
    this.#thumbs[end]?.focus({ preventScroll: true });
  }

  #follow(event: PointerEvent): void {
    const drag = this.#drag;
    if (!drag) return;
    drag.moves ||= Math.abs(event.clientX - drag.from) > SLOP_PX;
    if (drag.moves) this.#moveEnd(drag.end, this.#valueAt(event));
  }

  #letGo(): void {
    this.#drag = undefined;
    if (this.#waiting) this.show(this.#waiting);
  }

  #onKey(event: KeyboardEvent, end: number): void {
    const steps = STEPS[event.key];
    if (!steps || !this.#histogram) return;
    event.preventDefault();
    const distance = steps * (event.shiftKey ? 10 : 1) * this.#histogram.step;
    this.#moveEnd(end, (this.#ends[end] ?? 0) + distance);
  }
}
