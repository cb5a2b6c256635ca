// A frozen frame over the page's own canvas, for the reader to pick a pixel of.

import type { Frame } from '../capture/frame.ts';
import type { Ledger } from '../capture/ledger.ts';
import { button, make } from '../element/dom.ts';
import { layOver } from './replica.ts';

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

/** It lies over a canvas of the page. */
export interface Cover {
  readonly element: HTMLElement;
  /** Goes to wherever that is now. */
  place(): void;
}

/** For a canvas that drew nothing while another did. */
export function idleCover({ gl: { canvas } }: Ledger, waitForIt: () => void): Cover {
  const picture = button('', waitForIt, 'This canvas did not draw. Press to wait for it.');
  const element = make('div', { class: 'cover idle' }, picture);
  return {
    element,
    place: () => layOver(canvas as HTMLElement, canvas, { box: element, picture }),
  };
}

export class FrozenCanvas implements Cover {
  readonly element: HTMLElement;
  readonly #picture: HTMLElement;
  readonly #frame: Frame;
  readonly #cross = make('i', { class: 'cross' });
  #x = 0;
  #y = 0;

  constructor(frame: Frame, pick: (picked: Picked) => void) {
    this.#frame = frame;
    const { width, height } = frame.picture;
    this.#picture = make('div', {}, frame.picture, this.#cross);
    this.element = make(
      'div',
      {
        class: 'cover frozen',
        role: 'button',
        tabindex: 0,
        'aria-label': 'The frozen frame. The arrow keys move the cross, and Enter picks its pixel.',
      },
      this.#picture,
    );
    const done = () => pick({ frame, x: this.#x, y: this.#y });
    this.element.addEventListener('click', ({ offsetX, offsetY, detail, target }) => {
      // A screen reader's click has no place.
      if (detail === 0) return done();
      if (target !== frame.picture) return;
      const shown = getComputedStyle(frame.picture);
      const row = Math.floor((offsetY / parseFloat(shown.height)) * height);
      this.#moveTo((offsetX / parseFloat(shown.width)) * width, height - 1 - row);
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

  place(): void {
    const { canvas, picture } = this.#frame;
    layOver(canvas as HTMLElement, picture, { box: this.element, picture: this.#picture });
  }

  #moveTo(x: number, y: number): void {
    const { width, height } = this.#frame.picture;
    this.#x = Math.min(Math.max(Math.floor(x), 0), width - 1);
    this.#y = Math.min(Math.max(Math.floor(y), 0), height - 1);
    this.#cross.style.left = `${(100 * (this.#x + 0.5)) / width}%`;
    this.#cross.style.bottom = `${(100 * (this.#y + 0.5)) / height}%`;
  }
}
