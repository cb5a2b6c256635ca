import type { ValueText } from '../api/protocol.ts';
import { make, setText } from './dom.ts';
import {
  cellClass,
  cellMarkup,
  cellText,
  type Room,
  standInMarkup,
  swatchMarkup,
  textWidth,
} from './markup.ts';
import { cssColor } from './reading.ts';

/** One value, which never gives back room, so that nothing around it moves with the pointer. */
export class ValueCell {
  readonly element: HTMLElement;
  readonly #text: HTMLElement;
  #swatch: HTMLElement | undefined;
  #other: HTMLElement | undefined;
  #standIn: HTMLElement | undefined;
  #characters: number;

  constructor(room: Room = {}) {
    const { element, text, swatch } = cellMarkup<HTMLElement>(make, room);
    this.element = element;
    this.#text = text;
    this.#swatch = swatch;
    this.#characters = room.characters ?? 0;
  }

  show(value: ValueText | undefined): void {
    const text = cellText(value);
    if (text.includes(':')) this.#showFields(text);
    else this.#showPlain(text);
    this.#widen(text.length - 1);
    const className = cellClass(value);
    if (this.element.className !== className) this.element.className = className;
    if (value?.swatch) this.#addSwatch().style.setProperty('--color', cssColor(value.swatch));
    this.#swatch?.classList.toggle('blank', !value?.swatch);
    this.#showOther(value);
    if (value?.varying) this.element.dataset.varying = value.varying;
    else delete this.element.dataset.varying;
    if (value?.standIn === this.#standIn?.dataset.input) return;
    this.#standIn = void this.#standIn?.remove();
    if (value?.standIn)
      this.#text.after((this.#standIn = standInMarkup<HTMLElement>(make, value.standIn)));
  }

  /** The second of two runs that are compared. */
  #showOther(value: ValueText | undefined): void {
    if (value?.other === undefined) return (this.#other = void this.#other?.remove());
    this.#other ??= this.element.appendChild(make('span', { part: 'other' }));
    setText(this.#other, value.other);
    this.#other.classList.toggle('differs', !!value.differs);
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
    this.#text.style.width = textWidth(characters);
  }

  #addSwatch(): HTMLElement {
    return (this.#swatch ??= this.element.insertBefore(
      swatchMarkup<HTMLElement>(make),
      this.#text,
    ));
  }
}
