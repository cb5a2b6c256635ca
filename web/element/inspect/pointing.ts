// The value of the sub-expression under the pointer.

import type { PointedExpression } from '../../api/protocol.ts';
import { make, sentence } from '../dom.ts';
import type { Driver } from '../pane.ts';
import { ValueCell } from '../value.ts';
import type { Spot } from './scope.ts';

const TIP_MARGIN = 6;

/** Of characters `from` to `to` of an element's text. */
function rangeOf(element: HTMLElement, from: number, to: number): Range {
  const range = new Range();
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let passed = 0; passed < to && texts.nextNode();) {
    const text = texts.currentNode as Text;
    if (from >= passed) range.setStart(text, Math.min(from - passed, text.length));
    range.setEnd(text, Math.min(to - passed, text.length));
    passed += text.length;
  }
  return range;
}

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

export class ExpressionTip {
  /** It lies over the whole figure. */
  readonly element = make('div', { class: 'pointing', 'aria-hidden': 'true' });
  readonly #driver: Driver;
  #pointed: { spot: Spot; character: number } | undefined;

  constructor(driver: Driver) {
    this.#driver = driver;
  }

  /** Returns what is there. With no spot, it goes away. */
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
    if (spot && expression) this.#draw(spot, expression);
    return expression;
  }

  #draw({ row }: Spot, { before, through, type, value, occurrence }: PointedExpression): void {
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
    const hint = row.element.ariaCurrent ? 'Click for its picture' : 'Click twice for its picture';
    const tip = make(
      'div',
      { part: 'tip' },
      make('div', {}, make('code', {}, `${type} `), cell.element),
      make('small', {}, ...sentence(occurrence ? `${occurrence} · ${hint}` : hint)),
    );
    this.element.append(tip);
    const above = first.top - tip.offsetHeight - TIP_MARGIN;
    tip.style.left = `${Math.max(TIP_MARGIN, Math.min(first.left, this.element.offsetWidth - tip.offsetWidth - TIP_MARGIN))}px`;
    tip.style.top = `${above >= 0 ? above : first.top + first.height + TIP_MARGIN}px`;
  }
}
