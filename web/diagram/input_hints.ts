// On the picture of a shader that remembers its input: how to give it the keys and the mouse.

import type { View } from '../api/protocol.ts';
import type { DiagramHost } from '../element/diagram_host.ts';
import { button, make } from '../element/dom.ts';
import type { Pane } from '../element/pane.ts';

const DESCRIPTION =
  'This shader reads the keyboard and takes the plain arrows, so hold Shift to move the probe.';
/** A press that has moved this far was meant as a stroke. */
const STROKE_PX = 24;
/** The hints make way for a probe that is this near to their corner, across and up. */
const CLEARANCE_PX = [220, 130] as const;

export class InputHints implements Pane {
  readonly #picture: HTMLElement;
  readonly #keys = make(
    'span',
    { part: 'key-hint' },
    make('span', { class: 'for-mouse' }, 'Click the picture, then press keys'),
    make('span', { class: 'for-touch' }, 'This shader reads a keyboard'),
  );
  readonly #mouse: HTMLButtonElement;
  readonly #element: HTMLElement;

  constructor({ stage, driver }: DiagramHost) {
    this.#picture = stage.picture;
    const giveMouse = () => {
      stage.picture.focus({ preventScroll: true });
      driver.act('dragSetsMouse', { on: true });
    };
    this.#mouse = button(
      'Turns on Drag mouse, so that dragging sets the shader’s mouse',
      giveMouse,
      'Give the shader the mouse',
    );
    this.#mouse.className = 'mouse-offer';
    this.#element = make('div', { class: 'input-hints', hidden: '' }, this.#keys, this.#mouse);
    stage.element.append(this.#element);

    let press: PointerEvent | undefined;
    stage.element.addEventListener('pointerdown', (event) => {
      press = event.target === stage.picture ? event : undefined;
    });
    stage.element.addEventListener('pointerup', ({ x, y }) => {
      if (press && Math.hypot(x - press.x, y - press.y) > STROKE_PX)
        this.#mouse.classList.add('wanted');
    });
  }

  render(view: View): void {
    const { frames, chosen, inspection, usesMouse, dragSetsMouse, origin, size } = view;
    // A legend has that corner.
    this.#element.hidden = !frames || !!chosen || !!inspection?.tool?.legend;
    const [x, y] = view.probe.point;
    const height = 2 * origin[1] + size[1];
    const crowded = x < CLEARANCE_PX[0] && y > Math.max(height / 2, height - CLEARANCE_PX[1]);
    this.#element.classList.toggle('crowded', crowded);
    this.#keys.hidden = !frames?.readsKeyboard;
    this.#mouse.hidden = !frames?.hasBuffers || !usesMouse || dragSetsMouse;
    if (frames?.readsKeyboard) this.#picture.setAttribute('aria-description', DESCRIPTION);
    else this.#picture.removeAttribute('aria-description');
  }
}
