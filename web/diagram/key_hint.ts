// Tells a reader that the shader reads the keyboard, until the picture has the keys.

import type { View } from '../api/protocol.ts';
import type { DiagramHost } from '../element/diagram_host.ts';
import { make } from '../element/dom.ts';
import type { Pane } from '../element/pane.ts';

const DESCRIPTION =
  'This shader reads the keyboard and takes the plain arrows, so hold Shift to move the probe.';

export class KeyHint implements Pane {
  readonly #picture: HTMLElement;
  readonly #element = make(
    'div',
    { part: 'key-hint', hidden: '' },
    make('span', { class: 'for-mouse' }, 'Click the picture, then press keys'),
    make('span', { class: 'for-touch' }, 'This shader needs a keyboard'),
  );

  constructor({ stage }: DiagramHost) {
    this.#picture = stage.picture;
    stage.element.append(this.#element);
  }

  render({ frames, chosen }: View): void {
    const reads = !!frames?.readsKeyboard;
    // A chosen line's banner has that corner.
    this.#element.hidden = !reads || !!chosen;
    if (reads) this.#picture.setAttribute('aria-description', DESCRIPTION);
    else this.#picture.removeAttribute('aria-description');
  }
}
