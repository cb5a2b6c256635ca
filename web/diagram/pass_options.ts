// Which picture goes with a buffer's code: its own or Image's, and which face of the cube.

import type { View } from '../api/protocol.ts';
import { button, make } from '../element/dom.ts';
import type { Driver, Pane } from '../element/pane.ts';

export const VERTEX = 'Vertex';
const CUBE = 'Cube A';
/** In the order of their numbers. */
const FACES = ['+x', '−x', '+y', '−y', '+z', '−z'];

export class PassOptions implements Pane {
  readonly element: HTMLElement;
  readonly #face = make(
    'select',
    { 'aria-label': 'Face of the cube' },
    ...FACES.map((name) => new Option(`Face ${name}`)),
  );
  readonly #keep: HTMLButtonElement;

  constructor({ act }: Driver) {
    this.#face.addEventListener('change', () =>
      act('showPass', { name: CUBE, face: this.#face.selectedIndex }),
    );
    this.#keep = button(
      'Keep Image’s picture on show beside this pass’s code and values',
      () => act('keepImageOnShow', { on: this.#keep.ariaPressed !== 'true' }),
      make('span', {}, 'Keep Image', make('span', { class: 'on-show' }, ' on show')),
    );
    this.#keep.ariaLabel = 'Keep Image on show';
    this.element = make('span', { class: 'pass-options', hidden: '' });
  }

  render({ pass, face, keepsImage }: View): void {
    this.element.hidden = pass === 'Image' || pass === VERTEX;
    if (this.#face.selectedIndex !== face) this.#face.selectedIndex = face;
    // The cube's faces have another size than Image, so a pixel of one is none of the other.
    const option = pass === CUBE ? this.#face : this.#keep;
    if (!option.parentNode) this.element.replaceChildren(option);
    this.#keep.ariaPressed = `${keepsImage}`;
  }
}
