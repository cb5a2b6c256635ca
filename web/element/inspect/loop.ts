// A loop's count, and when it is opened, its scrubber and its variables' sparklines.

import type { LoopView } from '../../api/protocol.ts';
import type { CodeRow } from '../code.ts';
import { button, make, setText } from '../dom.ts';
import { makeSlider } from '../slider.ts';
import { curves } from './curves.ts';

export class LoopControl {
  readonly line: number;
  readonly #rows: Map<number, CodeRow>;
  readonly #row: CodeRow;
  readonly #count: HTMLButtonElement;
  readonly #slider = makeSlider({ min: 1, 'aria-label': 'Iteration' });
  readonly #readout = make('span');
  readonly #last: HTMLButtonElement;
  readonly #strip: HTMLElement;
  #sparklines: Element[] = [];
  #iteration: number | undefined;

  /** `pin` takes an iteration, or none to let go, and shows the result. */
  constructor(
    rows: Map<number, CodeRow>,
    line: number,
    row: CodeRow,
    pin: (iteration?: number) => void,
  ) {
    this.line = line;
    this.#rows = rows;
    this.#row = row;
    this.#count = button(
      'Scrub through this loop’s iterations',
      () => {
        this.#setOpen(!this.open);
        pin(this.open ? this.#iteration : undefined);
      },
      '0×',
    );
    this.#count.className = 'chip count';
    this.#last = button('Show each line’s last run, at every pixel', () => pin(), 'Last');
    this.#slider.addEventListener('input', () => pin(this.#slider.valueAsNumber - 1));
    this.#strip = make('div', { class: 'strip scrubber' }, this.#slider, this.#last, this.#readout);
    this.close();
    row.code.after(this.#count);
  }

  get open(): boolean {
    return this.#strip.isConnected;
  }

  close(): void {
    this.#setOpen(false);
  }

  /** With no run, the loop did not start at this pixel. */
  show(run: LoopView | undefined): void {
    this.#iteration = run?.iteration;
    const count = run?.count ?? 0;
    const total = `${count}${run?.partial ? '+' : ''}`;
    const pinned = run?.iteration === undefined ? undefined : run.iteration + 1;
    setText(this.#count, pinned ? `${pinned} of ${total}` : `${total}×`);
    this.#count.classList.toggle('idle', !run && !this.open);
    this.#slider.max = `${Math.max(count, pinned ?? 1)}`;
    this.#slider.valueAsNumber = pinned ?? count;
    this.#slider.style.setProperty(
      '--share',
      `${((pinned ?? count) - 1) / (+this.#slider.max - 1 || 1)}`,
    );
    this.#last.ariaPressed = `${!pinned}`;
    const reached = (pinned ?? 1) <= count;
    setText(
      this.#readout,
      reached ? `Iteration ${pinned ?? count} of ${total}` : `This pixel stops after ${total}`,
    );

    for (const sparkline of this.#sparklines) sparkline.remove();
    this.#sparklines = (run?.series ?? []).flatMap(({ line, name, plot }) => {
      const row = this.#rows.get(line);
      if (!row || row === this.#row) return [];
      const points = plot.curves[0]?.length ?? 0;
      const at = pinned && reached ? Math.floor(((pinned - 1) * points) / count) : undefined;
      const sparkline = make(
        'span',
        { part: 'sparkline', title: `${name}, from ${plot.low} to ${plot.high}` },
        curves(plot, at),
      );
      row.occurrence.parentElement?.append(sparkline);
      return sparkline;
    });
  }

  #setOpen(open: boolean): void {
    this.#count.ariaExpanded = `${open}`;
    if (open) this.#row.element.after(this.#strip);
    else this.#strip.remove();
  }
}
