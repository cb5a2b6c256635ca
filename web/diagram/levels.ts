// The panel that says how a picture is coloured: which channel is drawn, and over what range.

import type { Channels, View } from '../api/protocol.ts';
import type { DiagramHost } from '../element/diagram_host.ts';
import { button, icon, make, refill, whenChanged } from '../element/dom.ts';
import type { Driver } from '../element/pane.ts';
import { type Ends, RangeChart, tidy } from './range_chart.ts';

const PRESETS: [label: string, hint: string, range?: Ends][] = [
  ['Auto', 'Choose the range from the picture'],
  ['0 to 1', 'As for a colour', [0, 1]],
  ['−1 to 1', 'As for a normal or a direction', [-1, 1]],
];

export class LevelsPanel {
  readonly #driver: Driver;
  readonly #opener: HTMLElement;
  readonly #element: HTMLElement;
  readonly #channels = make('span', { class: 'choices', role: 'group', 'aria-label': 'Channel' });
  readonly #chart = new RangeChart((range) => this.#setRange(range));
  readonly #presets = PRESETS.map(([label, hint, range]) =>
    button(hint, () => this.#setRange(range), label),
  );
  readonly #fields = ['From', 'To'].map((label) =>
    make('input', { type: 'number', step: 'any', 'aria-label': label }),
  );
  /** A picture of booleans has channels, and none of this. */
  readonly #rangeParts: HTMLElement[];
  #open = false;
  #revision: number | undefined;
  #ends: Ends = [0, 1];

  constructor({ driver, drawer }: DiagramHost, opener: HTMLElement) {
    this.#driver = driver;
    this.#opener = opener;
    const [low = '', high = ''] = this.#fields;
    const range = make(
      'div',
      { class: 'range' },
      make('span', { class: 'choices' }, low, 'to', high),
      make('span', { class: 'choices' }, ...this.#presets),
    );
    this.#rangeParts = [this.#chart.element, range];
    const close = () => {
      this.#setOpen(false);
      opener.focus({ preventScroll: true });
    };
    const head = make(
      'div',
      { class: 'head' },
      make('b', {}, 'Histogram'),
      this.#channels,
      button('Close the histogram', close, icon('close')),
    );
    this.#element = make(
      'div',
      { part: 'histogram', role: 'group', 'aria-label': 'Histogram' },
      head,
      ...this.#rangeParts,
    );
    this.#element.addEventListener('keydown', (event) => {
      if (event.key !== 'Escape') return;
      event.preventDefault();
      close();
    });
    this.#fields.forEach((field, end) => {
      field.addEventListener('input', () => this.#type(field, end));
      field.addEventListener('blur', () => this.#showEnds());
    });
    drawer.prepend(this.#element);
  }

  toggle(view: View): void {
    this.#setOpen(!this.#open);
    this.#revision = undefined;
    this.render(view);
    if (this.#open) this.#element.scrollIntoView({ block: 'nearest' });
  }

  render({ chosen, revisions }: View): void {
    if (!chosen) this.#setOpen(false);
    if (!this.#open || !chosen) return;
    this.#showChannels(this.#driver.ask('channels'));
    if (revisions.picture !== this.#revision) this.#showHistogram();
    this.#revision = revisions.picture;
    for (const part of this.#rangeParts) part.hidden = !chosen.hasHistogram;
    this.#presets.forEach((preset, index) => {
      const range = PRESETS[index]?.[2];
      preset.ariaPressed = `${range ? chosen.locked && `${range}` === `${this.#ends}` : !chosen.locked}`;
    });
  }

  #setOpen(open: boolean): void {
    this.#open = open;
    this.#element.hidden = !open;
    this.#opener.ariaPressed = `${open}`;
  }

  #showHistogram(): void {
    const histogram = this.#driver.ask('histogram');
    // The last one keeps its room while the next picture is on its way.
    this.#element.classList.toggle('waiting', !histogram);
    if (!histogram) return;
    this.#chart.show(histogram);
    this.#ends = [histogram.range.low, histogram.range.high];
    this.#showEnds();
  }

  #showEnds(): void {
    this.#fields.forEach((field, end) => {
      if ((field.getRootNode() as ShadowRoot).activeElement === field) return;
      const value = tidy(this.#ends[end] ?? 0);
      // Four digits are enough, unless they would make the two ends look alike.
      const brief = new Set(this.#ends.map((each) => each.toPrecision(3))).size > 1;
      field.value = `${brief ? +value.toPrecision(4) : value}`;
      field.ariaInvalid = null;
    });
  }

  /** A range is locked as it is typed. One whose ends are the wrong way round is marked, and left. */
  #type(field: HTMLInputElement, end: number): void {
    const value = field.valueAsNumber;
    const [low, high] = this.#ends;
    const range: Ends = end ? [low, value] : [value, high];
    const good = range[0] < range[1];
    field.ariaInvalid = `${!good}`;
    if (good) this.#setRange(range);
  }

  #setRange(range?: Ends): void {
    this.#driver.act('setRange', { range });
  }

  readonly #showChannels = whenChanged(({ names, shown }: Channels) => {
    const choice = (label: string, hint: string, channel?: number) => {
      const made = button(hint, () => this.#driver.act('showChannel', { channel }), label);
      made.ariaPressed = `${channel === shown}`;
      return made;
    };
    const each = names.map((name, channel) => choice(name, `Draw ${name} alone`, channel));
    refill(
      this.#channels,
      each.length ? [choice('All', 'Draw the channels together'), ...each] : [],
    );
  });
}
