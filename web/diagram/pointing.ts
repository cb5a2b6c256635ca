// The value of the sub-expression under the pointer, and the picture that explains it.

import type { PointedExpression } from '../api/protocol.ts';
import type { Diagrams, Tip } from '../element/diagram_host.ts';
import { make, rangeOf, sentence } from '../element/dom.ts';
import type { Driver } from '../element/pane.ts';
import { ValueCell } from '../element/value.ts';
import type { Spot } from '../element/inspect/scope.ts';
import { showStaleness } from './staleness.ts';

const TIP_MARGIN = 6;

/** Browsers' own ways to ask this do not all reach into a shadow root. */
function characterAt(element: HTMLElement, x: number, y: number): number | undefined {
  const slack = (parseFloat(getComputedStyle(element).lineHeight) || 0) / 5;
  const holds = (from: number, to: number) =>
    [...rangeOf(element, from, to).getClientRects()].some(
      (box) => x >= box.left && x < box.right && y >= box.top - slack && y <= box.bottom + slack,
    );
  let [from, to] = [0, element.textContent.length];
  if (!holds(from, to)) return undefined;
  while (to - from > 1) {
    const middle = (from + to) >> 1;
    if (holds(from, middle)) to = middle;
    else from = middle;
  }
  return from;
}

export class ExpressionTip implements Tip {
  /** It lies over the whole figure. */
  readonly element = make('div', { class: 'pointing', 'aria-hidden': 'true' });
  readonly #driver: Driver;
  readonly #diagrams: Diagrams;
  #sketch: HTMLElement | undefined;
  #pointed: { spot: Spot; character: number } | undefined;

  constructor(driver: Driver, diagrams: Diagrams) {
    this.#driver = driver;
    this.#diagrams = diagrams;
  }

  set stale(stale: boolean) {
    this.element.classList.toggle('stale', stale);
    if (this.#sketch) showStaleness(stale, this.#sketch);
  }

  pointAt(spot?: Spot, event?: MouseEvent): PointedExpression | null {
    const character = spot && event && characterAt(spot.row.code, event.clientX, event.clientY);
    this.#pointed = spot && character !== undefined ? { spot, character } : undefined;
    return this.refresh();
  }

  refresh(): PointedExpression | null {
    const { spot, character } = this.#pointed ?? {};
    const expression = spot
      ? this.#driver.ask('expressionAt', {
          path: spot.scope.path,
          line: spot.line,
          textBefore: spot.row.code.textContent.slice(0, character),
        })
      : null;
    this.element.replaceChildren();
    this.element.classList.toggle('shown', !!expression);
    const place = spot && expression ? { path: spot.scope.path, site: expression.site } : undefined;
    this.#diagrams.markPoint(place);
    if (spot && expression && place) this.#draw(spot, expression, this.#diagrams.sketch(place));
    return expression;
  }

  #draw(
    { row }: Spot,
    { before, through, type, value, occurrence }: PointedExpression,
    sketch?: HTMLElement,
  ): void {
    const frame = this.element.getBoundingClientRect();
    const scale = frame.width / this.element.offsetWidth;
    // One box for each row of a line that wraps.
    const boxes: { left: number; top: number; width: number; height: number }[] = [];
    for (const rect of rangeOf(row.code, before.length, through.length).getClientRects()) {
      const [left, top] = [(rect.left - frame.left) / scale, (rect.top - frame.top) / scale];
      const last = boxes.at(-1);
      if (last && Math.abs(last.top - top) < last.height / 2)
        last.width = left + rect.width / scale - last.left;
      else boxes.push({ left, top, width: rect.width / scale, height: rect.height / scale });
    }
    for (const { left, top, width, height } of boxes) {
      this.element.appendChild(make('i')).style.cssText =
        `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
    }
    const [first] = boxes;
    if (!first) return;

    const cell = new ValueCell();
    cell.show({ ...value, text: value.text.trim() });
    const press = matchMedia('(pointer: coarse)').matches ? 'Tap' : 'Click';
    const hint = `${press}${row.element.ariaCurrent ? '' : ' twice'} for its picture`;
    this.#sketch = sketch;
    if (sketch) showStaleness(this.element.classList.contains('stale'), sketch);
    const tip = make(
      'div',
      { part: 'tip' },
      make('div', {}, make('code', {}, `${type} `), cell.element),
      sketch ?? '',
      make('small', {}, ...sentence(occurrence ? `${occurrence} · ${hint}` : hint)),
    );
    this.element.append(tip);
    const { offsetWidth: width, offsetHeight: height } = tip;
    const last = boxes.at(-1) ?? first;
    // It keeps to the figure and the screen. Where it fits neither above nor below, it goes beside.
    const top = Math.max(0, -frame.top / scale);
    const lowest = Math.min(frame.height, innerHeight - frame.top) / scale - height;
    const [above, below] = [first.top - height - TIP_MARGIN, last.top + last.height + TIP_MARGIN];
    const fitting = (sketch ? [below, above] : [above, below]).find((y) => y >= top && y <= lowest);
    const left = fitting === undefined ? first.left + first.width + TIP_MARGIN : first.left;
    tip.style.left = `${Math.max(TIP_MARGIN, Math.min(left, this.element.offsetWidth - width - TIP_MARGIN))}px`;
    tip.style.top = `${fitting ?? Math.max(top, Math.min(below, lowest - TIP_MARGIN))}px`;
  }
}
