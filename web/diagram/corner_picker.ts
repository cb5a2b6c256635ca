// Which corner's run the vertex stage's tab shows.

import type { View } from '../api/protocol.ts';
import { button, make, setText } from '../element/dom.ts';
import type { Driver, Pane } from '../element/pane.ts';
import { VERTEX } from './pass_options.ts';

export class CornerPicker implements Pane {
  readonly element = make('span', { part: 'corners', role: 'group', 'aria-label': 'Corner' });
  readonly #driver: Driver;
  readonly #vertex = make('span', { class: 'vertex' });
  readonly #corners = [0, 1, 2].map((corner) => {
    const weight = make('small');
    const element = button(
      `Show corner ${corner + 1}’s run. The share is its weight at this pixel.`,
      () => this.#driver.act('showPass', { name: VERTEX, corner }),
      `${corner + 1} `,
      make('span', { class: 'dot', 'aria-hidden': 'true' }, '·'),
      weight,
    );
    return { element, weight };
  });

  constructor(driver: Driver) {
    this.#driver = driver;
    const buttons = this.#corners.map(({ element }) => element);
    this.element.append(make('span', { class: 'caption' }, 'Corner'), ...buttons, this.#vertex);
  }

  render({ pass, probe }: View): void {
    const corners = pass === VERTEX ? this.#driver.ask('corners') : null;
    this.element.hidden = !corners;
    if (!corners) return;
    for (const [index, { element, weight }] of this.#corners.entries()) {
      element.hidden = index >= corners.weights.length;
      element.ariaPressed = `${index === corners.shown}`;
      setText(weight, corners.weights[index] ?? '');
    }
    setText(this.#vertex, corners.vertex || probe.outcomeText);
  }
}
