// What lies over a line's picture: the banner that names it, and its legend.

import type { Chosen, Legend, View } from '../api/protocol.ts';
import { button, icon, make, sentence, setText, whenChanged } from './dom.ts';
import type { Driver, Pane } from './pane.ts';

function legendKey(label: string, color?: number[]): HTMLElement {
  const swatch = make('i', { class: color ? 'swatch' : 'swatch hatched' });
  if (color) swatch.style.setProperty('--color', `rgb(${color.join(' ')})`);
  return make('span', {}, swatch, label);
}

export function legendScale(legend: Legend): HTMLElement[] {
  const pieces: HTMLElement[] = [];
  if (legend.ramp.length > 0) {
    const ramp = make('div', { class: 'ramp' });
    const colors = legend.ramp.map((rgb) => `rgb(${rgb.join(' ')})`);
    ramp.style.background = `linear-gradient(90deg, ${colors.join()})`;
    const ends = [legend.low, legend.high].map((end) => make('span', {}, end));
    pieces.push(ramp, make('div', { class: 'ends' }, ...ends));
  }
  const keys = legend.keys.map(({ label, color }) => legendKey(label, color));
  if (legend.hatched) keys.push(legendKey('not reached'));
  if (legend.note) keys.push(make('span', { class: 'note' }, legend.note));
  if (keys.length > 0) pieces.push(make('div', { class: 'keys' }, ...keys));
  return pieces;
}

export class LegendPane implements Pane {
  readonly #place = make('span');
  readonly #name = make('code');
  readonly #channel = make('span');
  readonly #occurrence = make('span', { class: 'occurrence' });
  readonly #scale = make('div', { class: 'scale' });
  readonly #grey: HTMLButtonElement;
  readonly #lock: HTMLButtonElement;
  readonly banner: HTMLElement;
  readonly legend: HTMLElement;
  #chosen: Chosen | undefined;

  /** `leave` is called when the banner, which may have focus, is about to go. */
  constructor(driver: Driver, leave: () => void, toggleLevels: (opener: HTMLElement) => void) {
    const close = button(
      'Show the result (Escape)',
      () => {
        leave();
        driver.act('chooseLine', {});
      },
      make('span', {}, 'Show result'),
      icon('close'),
    );
    close.ariaLabel = 'Show result';
    const title = make('div', { role: 'status' }, this.#place, ' ', this.#name, this.#channel);
    this.banner = make(
      'div',
      { part: 'banner', hidden: '' },
      make('div', {}, title, this.#occurrence),
      close,
    );

    this.#grey = button(
      'Plain grey, without contours',
      () => driver.act('showGrey', { grey: !this.#chosen?.grey }),
      'Grey',
    );
    this.#lock = button(
      'Keep this range as the picture changes',
      () => driver.act('lockRange', { locked: !this.#chosen?.locked }),
      'Lock',
    );
    const levels = button('Histogram and channels', () => toggleLevels(levels), icon('histogram'));
    const options = make('div', { class: 'options' }, this.#grey, this.#lock, levels);
    this.legend = make('div', { part: 'legend', hidden: '' }, this.#scale, options);
  }

  render({ chosen, legend, probe }: View): void {
    if (legend !== undefined) this.#showLegend(legend);
    this.#chosen = chosen;
    this.banner.hidden = !chosen;
    this.legend.hidden = !chosen || !this.#scale.hasChildNodes();
    if (!chosen) return;
    setText(this.#place, `${chosen.place}:`);
    setText(this.#name, chosen.name);
    setText(this.#channel, chosen.channel && `${chosen.name && ', '}${chosen.channel} alone`);
    this.#showOccurrence(chosen.occurrence);
    this.#grey.hidden = !chosen.canBeGrey;
    this.#grey.ariaPressed = `${chosen.grey}`;
    this.#lock.hidden = !chosen.hasRange;
    this.#lock.ariaPressed = `${chosen.locked}`;
    for (const box of [this.banner, this.legend]) {
      const [x, y] = [probe.point[0] - box.offsetLeft, probe.point[1] - box.offsetTop];
      box.classList.toggle(
        'over-probe',
        x > 0 && y > 0 && x < box.offsetWidth && y < box.offsetHeight,
      );
    }
  }

  readonly #showOccurrence = whenChanged((text: string) =>
    this.#occurrence.replaceChildren(...sentence(text)),
  );

  readonly #showLegend = whenChanged((legend: Legend | null) => {
    this.#scale.replaceChildren(...(legend ? legendScale(legend) : []));
  });
}
