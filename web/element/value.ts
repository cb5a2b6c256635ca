import { make, setText } from './dom.ts';
import type { ShownValue } from './protocol.ts';
import { cssColor } from './reading.ts';

/** One value, which never gives back room, so that nothing around it moves with the pointer. */
export class ValueCell {
  readonly element = make('span', { class: 'cell' });
  readonly #text = make('span');
  #swatch: HTMLElement | undefined;
  #characters = 0;

  /** A `name` is drawn before the value, and is not part of its text. */
  constructor(room: { name?: string; characters?: number; swatch?: boolean } = {}) {
    if (room.name) this.element.dataset.name = room.name;
    this.element.append(this.#text);
    this.#widen(room.characters ?? 0);
    if (room.swatch) this.#addSwatch();
  }

  show(value: ShownValue | undefined): void {
    // The space keeps two values apart in copied text.
    const text = value ? `${value.text} ` : '';
    setText(this.#text, text);
    this.#widen(text.length - 1);
    const className = `cell ${value?.mood ?? ''} ${value?.elsewhere ? 'elsewhere' : ''}`;
    if (this.element.className !== className) this.element.className = className;
    if (value?.swatch) this.#addSwatch().style.setProperty('--color', cssColor(value.swatch));
    this.#swatch?.classList.toggle('blank', !value?.swatch);
  }

  #widen(characters: number): void {
    if (characters <= this.#characters) return;
    this.#characters = characters;
    this.#text.style.width = `${characters + 1}ch`;
  }

  #addSwatch(): HTMLElement {
    return (this.#swatch ??= this.element.insertBefore(
      make('i', { class: 'swatch blank' }),
      this.#text,
    ));
  }
}
