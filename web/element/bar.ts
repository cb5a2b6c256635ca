// The bar under a figure: the clock, the probed pixel, and the tools.

import type { View } from '../api/protocol.ts';
import { button, icon, make, setText, whenChanged } from './dom.ts';
import type { Driver, Pane } from './pane.ts';
import { makeSlider } from './slider.ts';

const ZOOM_STEP = 2;
/** The time slider's length grows by this much when the clock reaches its end. */
const TIME_SPAN_SECONDS = 20;

export class Bar implements Pane {
  /** Other panes put their buttons here. */
  readonly tools = make('span', { class: 'tools' });
  /** And here what they have to say about the pixel. */
  readonly remarks = make('span', { class: 'tools' });
  readonly element: HTMLElement;
  readonly #play: HTMLButtonElement;
  readonly #scrub = makeSlider({
    min: 0,
    max: TIME_SPAN_SECONDS,
    step: 0.01,
    'aria-label': 'Time',
  });
  readonly #time = make('span', { class: 'readout' });
  readonly #clock = make('span', { class: 'field clock' }, this.#scrub, this.#time);
  readonly #pixel = make('span', { part: 'pixel' });
  readonly #outcome = make('span', { class: 'outcome' });
  readonly #unpin: HTMLButtonElement;
  readonly #mouse: HTMLButtonElement;
  readonly #zoomLevel: HTMLButtonElement;
  readonly #zoom: HTMLElement;
  readonly #reveal: HTMLButtonElement;
  #view: View | undefined;

  constructor({ act }: Driver, reset: () => void) {
    this.#play = button('Play', () => act('setPlaying', { playing: !this.#view?.playing }));
    this.#scrub.addEventListener('input', () => {
      const seconds = this.#scrub.valueAsNumber;
      act('setPlaying', { playing: false });
      act('setTime', { seconds });
    });
    this.#unpin = button(
      'Follow the pointer again (Escape)',
      () => act('unpin'),
      icon('pin'),
      'Unpin',
    );
    this.#mouse = button(
      'Dragging on the picture sets the shader’s mouse',
      () => act('dragSetsMouse', { on: !this.#view?.dragSetsMouse }),
      'Drag mouse',
    );
    this.#zoomLevel = button('Undo pan and zoom', () => act('resetCamera'), '1×');
    this.#zoom = make(
      'span',
      { class: 'zoom' },
      button('Zoom out', () => act('zoom', { factor: 1 / ZOOM_STEP }), icon('minus')),
      this.#zoomLevel,
      button(
        'Zoom in (Ctrl and the wheel, or two fingers)',
        () => act('zoom', { factor: ZOOM_STEP }),
        icon('plus'),
      ),
    );
    this.#reveal = button(
      'Show folded lines and comments',
      () => act('revealListing', { revealed: !this.#view?.revealed }),
      'All code',
    );
    this.#reveal.className = 'reveal';
    this.#reveal.hidden = true;
    const back = button('Back to how the figure started', reset, 'Reset');
    const more = button(
      'More',
      () => (more.ariaExpanded = `${more.ariaExpanded !== 'true'}`),
      icon('more'),
    );
    more.className = 'more';
    more.ariaExpanded = 'false';
    this.element = make(
      'div',
      { part: 'bar', hidden: '' },
      make(
        'span',
        { class: 'status' },
        this.#play,
        this.#clock,
        this.#pixel,
        this.#outcome,
        this.#unpin,
        this.remarks,
      ),
      this.#zoom,
      more,
      make('span', { class: 'actions' }, this.#mouse, this.#reveal, this.tools, back),
    );
  }

  render(view: View): void {
    const { probe } = view;
    this.#view = view;
    this.element.hidden = false;
    this.element.classList.toggle('empty', !view.hasShader);
    // A figure with frames has a clock of another kind, which comes with the diagrams.
    this.#play.hidden = !view.hasClock || !!view.frames;
    this.#showPlaying(view.playing);
    this.#clock.hidden = !view.usesTime || !!view.frames;
    if (view.usesTime) this.#showTime(view);

    setText(this.#pixel, `Pixel ${probe.x}, ${probe.y}`);
    setText(this.#outcome, probe.outcomeText);
    this.#unpin.hidden = !probe.pinned;
    this.#mouse.hidden = !view.usesMouse;
    this.#mouse.ariaPressed = `${view.dragSetsMouse}`;
    this.#zoom.hidden = view.camera === 'lens' && view.zoom === 1;
    setText(
      this.#zoomLevel,
      view.camera === 'orbit' ? 'View' : `${+view.zoom.toPrecision(view.zoom < 100 ? 2 : 3)}×`,
    );
    if (view.listing) this.#reveal.hidden = !view.listing.foldable;
    this.#reveal.ariaPressed = `${view.revealed}`;
  }

  #showTime({ time }: View): void {
    const end = Math.max(1, Math.ceil(time / TIME_SPAN_SECONDS)) * TIME_SPAN_SECONDS;
    if (end > +this.#scrub.max || !this.#scrub.matches(':focus')) this.#scrub.max = `${end}`;
    this.#scrub.valueAsNumber = time;
    this.#scrub.style.setProperty('--share', `${time / +this.#scrub.max}`);
    setText(this.#time, `${time.toFixed(2)} s`);
  }

  readonly #showPlaying = whenChanged((playing: boolean) => {
    this.#play.title = this.#play.ariaLabel = playing ? 'Pause' : 'Play';
    this.#play.replaceChildren(icon(playing ? 'pause' : 'play'));
  });
}
