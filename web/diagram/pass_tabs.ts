// Which pass's code, picture and values a figure shows.

import type { View } from '../api/protocol.ts';
import type { DiagramHost } from '../element/diagram_host.ts';
import { button, make, refill, whenChanged } from '../element/dom.ts';
import type { Driver, Pane } from '../element/pane.ts';

const IMAGE = 'Image';
const CUBE = 'Cube A';
/** In the order of their numbers. */
const FACES = ['+x', '−x', '+y', '−y', '+z', '−z'];

export class PassTabs implements Pane {
  readonly #driver: Driver;
  readonly #tabs = make('span', { class: 'names', role: 'group', 'aria-label': 'Passes' });
  readonly #face = make('select', {}, ...FACES.map((name) => new Option(name)));
  readonly #faceField = make('label', {}, 'Face', this.#face);
  readonly #keep: HTMLButtonElement;
  readonly #element: HTMLElement;

  constructor({ driver, column }: DiagramHost) {
    this.#driver = driver;
    this.#face.addEventListener('change', () =>
      driver.act('showPass', { name: CUBE, face: this.#face.selectedIndex }),
    );
    this.#keep = button(
      'Keep Image’s picture on show beside this pass’s code and values',
      () => driver.act('keepImageOnShow', { on: this.#keep.ariaPressed !== 'true' }),
      'Keep Image on show',
    );
    this.#element = make(
      'div',
      { part: 'passes', hidden: '' },
      this.#tabs,
      make('span', { class: 'options' }, this.#faceField, this.#keep),
    );
    column.prepend(this.#element);
  }

  render({ passes, pass, face, keepsImage }: View): void {
    this.#element.hidden = passes.length < 2;
    this.#element.classList.toggle('on-image', pass === IMAGE);
    this.#showTabs({ names: passes.map(({ name }) => name), pass });
    this.#faceField.hidden = pass !== CUBE;
    if (this.#face.selectedIndex !== face) this.#face.selectedIndex = face;
    // The cube's faces have another size than Image, so a pixel of one is none of the other.
    this.#keep.hidden = pass === IMAGE || pass === CUBE;
    this.#keep.ariaPressed = `${keepsImage}`;
  }

  readonly #showTabs = whenChanged(({ names, pass }: { names: string[]; pass: string }) => {
    const tabs = names.map((name) => {
      const tab = button('', () => this.#driver.act('showPass', { name }), name);
      tab.ariaPressed = `${name === pass}`;
      return tab;
    });
    refill(this.#tabs, tabs);
    const [first, shown] = [tabs[0], tabs[names.indexOf(pass)]];
    if (first && shown)
      this.#tabs.scrollLeft = shown.offsetLeft - first.offsetLeft - this.#tabs.clientWidth / 3;
  });
}
