// The lines between the picture, the code and the values, which the reader can move.

import { make } from './dom.ts';

const KEY_STEP = 0.02;
const KEY_WAYS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowUp: -1,
  ArrowRight: 1,
  ArrowDown: 1,
};

export interface Track {
  /** Also its class. */
  name: string;
  label: string;
  upAndDown?: boolean;
  /** The least and the most share of the track that may lie before the divider. */
  limits: [number, number];
  /** On the screen: where the track starts, where the divider is, and where the track ends. */
  measure(): [start: number, at: number, end: number];
  /** With none, it goes back to where it was at first. */
  move(share?: number): void;
}

export class Divider {
  readonly element: HTMLElement;
  readonly #track: Track;

  constructor(track: Track) {
    this.#track = track;
    const element = (this.element = make('div', {
      part: 'divider',
      class: `${track.name}-divider`,
      role: 'separator',
      tabindex: 0,
      'aria-label': track.label,
      'aria-orientation': track.upAndDown ? 'horizontal' : 'vertical',
      'aria-valuenow': 50,
    }));
    const along = (event: PointerEvent) => (track.upAndDown ? event.clientY : event.clientX);
    /** From the pointer to the divider. */
    let offset = 0;
    element.addEventListener('pointerdown', (event) => {
      event.stopPropagation();
      event.preventDefault();
      element.setPointerCapture(event.pointerId);
      offset = track.measure()[1] - along(event);
    });
    element.addEventListener('pointermove', (event) => {
      event.stopPropagation();
      if (element.hasPointerCapture(event.pointerId))
        this.#move(this.#shareAt(along(event) + offset));
    });
    element.addEventListener('dblclick', () => this.#move());
    element.addEventListener('focus', () => this.#tell());
    element.addEventListener('keydown', (event) => {
      const way = KEY_WAYS[event.key];
      if (!way && event.key !== 'Enter') return;
      event.preventDefault();
      this.#move(way && this.#shareAt() + way * KEY_STEP);
    });
  }

  #shareAt(place?: number): number {
    const [start, at, end] = this.#track.measure();
    return ((place ?? at) - start) / (end - start);
  }

  #move(share?: number): void {
    const [least, most] = this.#track.limits;
    this.#track.move(share === undefined ? share : Math.max(least, Math.min(share, most)));
    this.#tell();
  }

  #tell(): void {
    this.element.ariaValueNow = `${Math.round(100 * this.#shareAt())}`;
  }
}

/** The two that stand in a figure's column of code. What they set is in the style of its `root`. */
export class ColumnDividers {
  readonly #column: HTMLElement;
  readonly #values: Divider;

  constructor(root: HTMLElement, column: HTMLElement, pictureResized: () => void) {
    this.#column = column;
    const set = (name: string, share?: number) =>
      root.style.setProperty(name, share ? `${100 * share}%` : null);
    const picture = new Divider({
      name: 'picture',
      label: 'Between the picture and the code',
      limits: [0.15, 0.7],
      measure() {
        const { left, right } = root.getBoundingClientRect();
        return [left, column.getBoundingClientRect().left, right];
      },
      move(share) {
        set('--fragscope-picture-width', share);
        pictureResized();
      },
    });
    this.#values = new Divider({
      name: 'values',
      label: 'Between the code and its values',
      limits: [0.25, 0.9],
      measure: () => {
        const { left = 0, right = 0 } = this.#valuesColumn()?.getBoundingClientRect() ?? {};
        return [column.getBoundingClientRect().left, left, right];
      },
      move: (share) => {
        set('--values-width', share && 1 - share);
        this.place();
      },
    });
    column.append(picture.element, this.#values.element);
    const sizes = new ResizeObserver(this.place);
    for (const each of [column, ...column.children]) sizes.observe(each);
    // An editor's scroll bar comes and goes unannounced.
    column.addEventListener('pointerenter', this.place);
  }

  /** Lays the values' divider over their edge, in the listing or in the editor. */
  readonly place = (): void => {
    const values = this.#valuesColumn();
    const pane = values?.closest<HTMLElement>('.cm-scroller, .listing');
    const { element } = this.#values;
    element.hidden = !pane?.clientHeight;
    if (!values || !pane) return;
    const top = pane.getBoundingClientRect().top - this.#column.getBoundingClientRect().top;
    const left = pane.clientWidth - values.offsetWidth;
    element.style.cssText = `left:${left}px;top:${top}px;height:${pane.clientHeight}px`;
  };

  #valuesColumn(): HTMLElement | null {
    return (
      this.#column.querySelector('.cm-gutters-after') ??
      this.#column.querySelector('.listing > .line:not([hidden]) > .line-values')
    );
  }
}
