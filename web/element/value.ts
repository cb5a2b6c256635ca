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
    if (text.includes(':')) this.#showFields(text);
    else this.#showPlain(text);
    this.#widen(text.length - 1);
    const className = `cell ${value?.mood ?? ''} ${value?.elsewhere ? 'elsewhere' : ''}`;
    if (this.element.className !== className) this.element.className = className;
    if (value?.swatch) this.#addSwatch().style.setProperty('--color', cssColor(value.swatch));
    this.#swatch?.classList.toggle('blank', !value?.swatch);
  }

  /** A struct, such as `t: 4.000, id: 2`. Where it is too wide, it breaks between its fields. */
  #showFields(text: string): void {
    if (this.#text.textContent === text) return;
    const fields = text.split(/(?<=,) /).flatMap((field) => {
      const end = field.indexOf(':') + 1;
      return [' ', make('span', {}, make('i', {}, field.slice(0, end)), field.slice(end))];
    });
    this.#text.className = 'fields';
    this.#text.replaceChildren(...fields.slice(1));
  }

  #showPlain(text: string): void {
    if (this.#text.childElementCount > 0) {
      this.element.style.minHeight = `${this.element.offsetHeight}px`;
      this.#text.replaceChildren();
    }
    setText(this.#text, text);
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
