// The frozen frames, and the inspector that opens on a pixel of one.

import { type Choice, workOf, writerOf } from '../capture/capture_work.ts';
import type { Draw } from '../capture/format.ts';
import type { Frame } from '../capture/frame.ts';
import { downloadWork } from '../editor/exports/files.ts';
import { button, make } from '../element/dom.ts';
import type { FragScope } from '../element/element.ts';
import { sameTexts, type Work } from '../store/work.ts';
import { FrozenCanvas, type Picked } from './picker.ts';

/** Where no draw wrote it, the last on the canvas, in which the reader can ask why. */
function choiceAt({ frame: { recorder }, x, y }: Picked): Choice & { isWritten: boolean } {
  const writer = writerOf(recorder, x, y);
  if (writer) return { ...writer, isWritten: true };
  const draws = recorder.steps.filter((step) => step.kind === 'draw');
  const isOnCanvas = ({ target }: Draw) => recorder.header.targets[target]?.object === 0;
  const draw = (draws.findLast(isOnCanvas) ?? draws.at(-1)) as Draw;
  return { draw, pixel: [x, y], isWritten: false };
}

export class InspectorDialog {
  readonly #dialog = make('dialog', { 'aria-label': 'Fragscope' });
  readonly #frozen: FrozenCanvas[];
  readonly #picker: HTMLElement;
  readonly #window: HTMLElement;
  readonly #body = make('div', { class: 'body' });
  readonly #failure = make('p', { class: 'failure', role: 'alert' });
  #shown: { frame: Frame; figure: FragScope; work: Work } | undefined;

  constructor(frames: Frame[]) {
    this.#frozen = frames.map((frame) => new FrozenCanvas(frame, (each) => void this.#open(each)));
    const close = () => this.#mayDropEdits() && this.#dialog.close();
    this.#picker = make(
      'div',
      { class: 'picker' },
      ...this.#frozen.map(({ element }) => element),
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

  /** Resolves once it is closed. */
  async show(parent: ParentNode): Promise<void> {
    const listeners = new AbortController();
    const place = () => this.#frozen.forEach((each) => each.place());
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
  }

  #pick(): void {
    this.#dialog.className = 'picking';
    this.#frozen[0]?.element.focus({ preventScroll: true });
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
