// A frozen frame over the page's own canvas, for the reader to pick a pixel of.

import type { Frame } from '../capture/frame.ts';
import { make } from '../element/dom.ts';

export interface Picked {
  frame: Frame;
  /** In the canvas's pixels, from the bottom left. */
  x: number;
  y: number;
}

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
/** Of the picture's longer side, for each press of an arrow. With Shift a step is one pixel. */
const STEP = 1 / 50;

export class FrozenCanvas {
  readonly element: HTMLElement;
  readonly #frame: Frame;
  readonly #cross = make('i', { class: 'cross' });
  #x = 0;
  #y = 0;

  constructor(frame: Frame, pick: (picked: Picked) => void) {
    this.#frame = frame;
    const { width, height } = frame.picture;
    this.element = make(
      'div',
      {
        class: 'frozen',
        role: 'button',
        tabindex: 0,
        'aria-label': 'The frozen frame. The arrow keys move the cross, and Enter picks its pixel.',
      },
      frame.picture,
      this.#cross,
    );
    const done = () => pick({ frame, x: this.#x, y: this.#y });
    this.element.addEventListener('click', ({ clientX, clientY, detail }) => {
      const box = this.element.getBoundingClientRect();
      const share = [(clientX - box.left) / box.width, (clientY - box.top) / box.height] as const;
      // A screen reader's click has no place.
      if (detail > 0) this.#moveTo(share[0] * width, height - 1 - Math.floor(share[1] * height));
      done();
    });
    this.element.addEventListener('keydown', (event) => {
      const way = ARROWS[event.key];
      if (!way && event.key !== 'Enter' && event.key !== ' ') return;
      event.preventDefault();
      if (!way) return done();
      const step = event.shiftKey ? 1 : Math.ceil(STEP * Math.max(width, height));
      this.element.classList.add('keyed');
      this.#moveTo(this.#x + step * way[0], this.#y + step * way[1]);
    });
    this.#moveTo(width / 2, height / 2);
  }

  /** Over the canvas, wherever that is now. One that has left the page keeps its last place. */
  place(): void {
    const { left, top, width, height } = (this.#frame.canvas as Element).getBoundingClientRect();
    if (width === 0) return;
    const sides = Object.entries({ left, top, width, height });
    for (const [name, length] of sides) this.element.style.setProperty(name, `${length}px`);
  }

  #moveTo(x: number, y: number): void {
    const { width, height } = this.#frame.picture;
    this.#x = Math.min(Math.max(Math.floor(x), 0), width - 1);
    this.#y = Math.min(Math.max(Math.floor(y), 0), height - 1);
    this.#cross.style.left = `${(100 * (this.#x + 0.5)) / width}%`;
    this.#cross.style.bottom = `${(100 * (this.#y + 0.5)) / height}%`;
  }
}
