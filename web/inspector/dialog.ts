// The frozen frames, and the inspector that opens on a pixel of one.

import { type Choice, workOf, writerOf } from '../capture/capture_work.ts';
import type { Draw } from '../capture/format.ts';
import type { Frame } from '../capture/frame.ts';
import type { Ledger } from '../capture/ledger.ts';
import type { Recorder } from '../capture/recorder.ts';
import { downloadWork } from '../editor/exports/files.ts';
import { button, make } from '../element/dom.ts';
import type { FragScope } from '../element/element.ts';
import { sameTexts, type Work } from '../store/work.ts';
import { type Cover, FrozenCanvas, idleCover, type Picked } from './picker.ts';

/** As the clear corner of a sprite does. `at` counts through the draw's box. */
function blendsToNothing({ store }: Recorder, { blend, before, after, box }: Draw, at: number) {
  const [old, now] = [before, after].map((slice) => store.parts[slice ?? -1]);
  if (!blend || !old || !now) return false;
  const size = now.length / (box[2] * box[3]);
  return now.subarray(at * size, (at + 1) * size).every((byte, i) => byte === old[at * size + i]);
}

/** Where no draw wrote it, the last on the canvas, in which the reader can ask why. */
function choiceAt({ frame: { recorder }, x, y }: Picked): Choice & { isWritten: boolean } {
  const writer =
    writerOf(recorder, x, y, (draw, at) => !blendsToNothing(recorder, draw, at)) ??
    writerOf(recorder, x, y);
  if (writer) return { ...writer, isWritten: true };
  const draws = recorder.steps.filter((step) => step.kind === 'draw');
  const isOnCanvas = ({ target }: Draw) => recorder.header.targets[target]?.object === 0;
  const draw = (draws.findLast(isOnCanvas) ?? draws.at(-1)) as Draw;
  return { draw, pixel: [x, y], isWritten: false };
}

export class InspectorDialog {
  readonly #dialog = make('dialog', { 'aria-label': 'Fragscope' });
  readonly #covers: Cover[];
  readonly #picker: HTMLElement;
  readonly #window: HTMLElement;
  readonly #body = make('div', { class: 'body' });
  readonly #failure = make('p', { class: 'failure', role: 'alert' });
  #shown: { frame: Frame; figure: FragScope; work: Work } | undefined;
  #awaited: Ledger | undefined;

  /** `idle` are the canvases that have no frame. */
  constructor(frames: Frame[], idle: Ledger[]) {
    const close = () => this.#close();
    this.#covers = [
      ...frames.map((frame) => new FrozenCanvas(frame, (each) => void this.#open(each))),
      ...idle.map((ledger) => idleCover(ledger, () => this.#close(ledger))),
    ];
    this.#picker = make(
      'div',
      { class: 'picker' },
      ...this.#covers.map(({ element }) => element),
      make(
        'p',
        { class: 'hint' },
        make('span', {}, 'The frame is frozen. Pick a pixel.'),
        button('', close, 'Cancel'),
      ),
    );
    const header = make(
      'header',
      {},
      make('b', {}, 'Fragscope'),
      make(
        'small',
        {},
        'Nothing is uploaded. The download holds this page’s shaders, meshes and images.',
      ),
      button('Go back to the frozen frame', () => this.#pick(), 'Pick a pixel'),
      button('Save the frame as a .fragscope.json', () => void this.#download(), 'Download'),
      button('', close, 'Close'),
    );
    this.#window = make('div', { class: 'window' }, header, this.#failure, this.#body);
    this.#dialog.append(this.#picker, this.#window);
    this.#dialog.addEventListener('cancel', (event) => {
      if (!this.#mayDropEdits()) event.preventDefault();
    });
  }

  /** Resolves once it is closed, to any canvas that the reader would wait for instead. */
  async show(parent: ParentNode): Promise<Ledger | undefined> {
    const listeners = new AbortController();
    const place = () => this.#covers.forEach((each) => each.place());
    for (const type of ['scroll', 'resize'])
      addEventListener(type, place, { signal: listeners.signal, capture: true });
    // eslint-disable-next-line browsers/oldest -- An iPhone has no pointer to lock.
    document.exitPointerLock?.();
    parent.append(this.#dialog);
    this.#dialog.showModal();
    place();
    this.#pick();
    await new Promise((resolve) => this.#dialog.addEventListener('close', resolve));
    listeners.abort();
    this.#dialog.remove();
    return this.#awaited;
  }

  #close(awaited?: Ledger): void {
    if (!this.#mayDropEdits()) return;
    this.#awaited = awaited;
    this.#dialog.close();
  }

  #pick(): void {
    this.#dialog.className = 'picking';
    this.#covers[0]?.element.focus({ preventScroll: true });
  }

  #mayDropEdits(): boolean {
    const files = this.#shown?.figure.bundle?.files;
    if (!this.#shown || !files || sameTexts(files, this.#shown.work.files)) return true;
    return confirm('Your edits to the captured shaders are kept only in a download. Drop them?');
  }

  async #open(picked: Picked): Promise<void> {
    const { frame } = picked;
    if (this.#shown?.frame !== frame && !this.#mayDropEdits()) return;
    this.#dialog.className = '';
    this.#failure.textContent = '';
    try {
      const choice = choiceAt(picked);
      const [work] = await Promise.all([workOf(frame.recorder, choice), import('./fragscope.js')]);
      if (this.#shown?.frame !== frame) {
        const figure = make('frag-scope', { drafts: 'off', theme: 'dark', label: work.title });
        figure.setBundle(work);
        this.#body.replaceChildren(figure);
        this.#shown = { frame, figure, work };
      }
      const { figure } = this.#shown;
      // Reset comes back to these.
      for (const [name, text] of Object.entries(work.state)) figure.setAttribute(name, text);
      figure.state = work.state;
      figure.removeAttribute('tool');
      figure.setAttribute('tool', choice.isWritten ? 'why' : 'draws');
      this.#window.querySelector('button')?.focus();
    } catch (error) {
      this.#failure.textContent = `The inspector could not open: ${(error as Error).message}`;
    }
  }

  async #download(): Promise<void> {
    if (!this.#shown) return;
    const { figure, work } = this.#shown;
    this.#shown.work = { ...work, ...figure.bundle, state: figure.state };
    await downloadWork(this.#shown.work);
  }
}
