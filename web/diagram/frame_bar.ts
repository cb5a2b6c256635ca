// The clock of a shader that remembers: it counts frames, and goes to any that history holds.

import type { FramesView, View } from '../api/protocol.ts';
import type { DiagramHost } from '../element/diagram_host.ts';
import { button, icon, iconOf, make, setText, whenChanged } from '../element/dom.ts';
import type { Pane } from '../element/pane.ts';
import { makeSlider } from '../element/slider.ts';

const STEP_BACK = 'M12 4v8L6.5 8zM4 4v8';
const STEP_FORWARD = 'M4 4v8l5.5-4zM12 4v8';
const RESTART = 'M3.2 6.2A5.1 5.1 0 1 1 3.1 9.5M2.8 2.8v3.6h3.6';

const SHORTEST_SPAN = 120;
/** While it plays, the count changes no oftener: nobody could read it, and each costs a layout. */
const COUNT_MS = 100;
/** The largest that the core takes. */
const LAST_FRAME = 2 ** 31 - 1;

/** The slider doubles in length when the frames reach its end, so that its thumb mostly moves. */
function endOfSlider({ first, furthest }: FramesView): number {
  let span = SHORTEST_SPAN;
  while (first + span < furthest) span *= 2;
  return first + span;
}

export class FrameBar implements Pane {
  readonly #play: HTMLButtonElement;
  readonly #back: HTMLButtonElement;
  readonly #scrub = makeSlider({ step: 1, 'aria-label': 'Frame' });
  readonly #number = make('input', {
    type: 'number',
    'aria-label': 'Go to frame',
    inputmode: 'numeric',
    enterkeyhint: 'go',
  });
  readonly #history = make('span', { class: 'aside history', id: 'history' });
  readonly #running = make('span');
  readonly #meter = make('progress', { 'aria-label': 'Frames run' });
  readonly #seek: HTMLElement;
  readonly #probed = make('span', { part: 'probed-frame' });
  readonly #element: HTMLElement;
  #view: View | undefined;
  /** The field holds a number that the reader has yet to enter. */
  #typing = false;
  #nextCount = 0;

  constructor({ driver: { act }, bar, figure }: DiagramHost) {
    const goTo = (frame: number) =>
      act('goToFrame', { frame: Math.max(0, Math.min(Math.trunc(frame), LAST_FRAME)) });
    const step = (by: number) => () => goTo((this.#view?.frames?.frame ?? 0) + by);
    this.#play = button('Play', () => act('setPlaying', { playing: !this.#view?.playing }));
    this.#back = button('Previous frame', step(-1), iconOf(STEP_BACK));
    const restart = button(
      'Go to frame 0, with empty buffers and no recorded input',
      () => figure.restart(),
      iconOf(RESTART),
      make('span', {}, 'Restart'),
    );
    restart.ariaLabel = 'Restart';
    restart.className = 'restart';

    this.#scrub.setAttribute('aria-describedby', this.#history.id);
    this.#scrub.addEventListener('input', () => goTo(this.#scrub.valueAsNumber));
    this.#number.addEventListener('input', () => (this.#typing = true));
    const enter = () => {
      if (!this.#typing) return;
      this.#typing = false;
      const typed = this.#number.valueAsNumber;
      if (!Number.isNaN(typed)) goTo(typed);
      else if (this.#view) this.render(this.#view);
    };
    for (const type of ['change', 'blur']) this.#number.addEventListener(type, enter);
    // Nobody can type over a number that keeps changing.
    this.#number.addEventListener('focus', () => {
      if (this.#view?.playing) act('setPlaying', { playing: false });
      this.#number.select();
    });

    const cancel = button('Stay at the frame reached so far', () => act('stopSeeking'), 'Cancel');
    this.#seek = make('span', { class: 'aside', part: 'seek' }, this.#running, this.#meter, cancel);
    this.#element = make(
      'div',
      { part: 'frames', role: 'group', 'aria-label': 'Frames', hidden: '' },
      this.#play,
      this.#back,
      button('Next frame', step(1), iconOf(STEP_FORWARD)),
      this.#scrub,
      make('label', {}, make('span', {}, 'Frame'), this.#number),
      this.#seek,
      this.#history,
      restart,
    );
    bar.before(this.#element);
    bar.querySelector('[part="pixel"]')?.after(this.#probed);
  }

  render(view: View): void {
    const { frames, playing } = (this.#view = view);
    this.#element.hidden = !frames;
    const lags = frames?.probed !== undefined && (playing || frames.probed !== frames.frame);
    this.#probed.hidden = !lags;
    if (!frames) return;
    if (lags) setText(this.#probed, `in frame ${frames.probed}`);
    this.#showPlaying(playing);
    this.#back.ariaDisabled = `${frames.frame <= frames.first}`;
    if (!playing || performance.now() >= this.#nextCount) this.#showFrame(frames);
    setText(this.#history, `${frames.history}.`);
    this.#showSeek(frames);
  }

  #showFrame(frames: FramesView): void {
    const { frame, first } = frames;
    const end = endOfSlider(frames);
    this.#nextCount = performance.now() + COUNT_MS;
    Object.assign(this.#scrub, { min: first, max: end, value: frame });
    this.#scrub.style.setProperty('--share', `${(frame - first) / (end - first)}`);
    this.#number.min = `${first}`;
    this.#number.style.setProperty('--digits', `${`${end}`.length}ch`);
    if (!this.#typing && this.#number.value !== `${frame}`) this.#number.value = `${frame}`;
  }

  #showSeek({ seek, frame }: FramesView): void {
    if (!seek && this.#seek.matches(':focus-within')) this.#play.focus({ preventScroll: true });
    this.#seek.classList.toggle('busy', !!seek);
    if (!seek) return;
    setText(this.#running, `Running frame ${seek.running} of ${frame}`);
    this.#meter.value = seek.progress;
  }

  readonly #showPlaying = whenChanged((playing: boolean) => {
    this.#play.title = this.#play.ariaLabel = playing ? 'Pause' : 'Play';
    this.#play.replaceChildren(icon(playing ? 'pause' : 'play'));
  });
}
