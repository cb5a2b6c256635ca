// Reset, for a figure that holds someone's work: it leaves their images in place, and can be undone.

import type { Sampler } from '../../api/protocol.ts';
import type { EditorHost } from '../../element/editor_host.ts';
import { editsOf } from '../../store/state.ts';
import { sameTexts, type State } from '../../store/work.ts';
import type { Messages } from '../messages.ts';
import type { Autosave } from './autosave.ts';

/** More than one is kept, since each link in an essay resets its figure. */
const RESETS_KEPT = 20;

const sameEdits = (a: State, b: State) => sameTexts(editsOf(a), editsOf(b));

/** `history` with one more state to go back to. The first always stays: it is the reader's own. */
export function remembering(history: State[], state: State): State[] {
  const kept = [...history.filter((each) => !sameEdits(each, state)), state];
  if (kept.length > RESETS_KEPT) kept.splice(1, 1);
  return kept;
}

export class UndoableReset {
  readonly #host: EditorHost;
  readonly #messages: Messages;
  readonly #autosave: Autosave;

  constructor(host: EditorHost, messages: Messages, autosave: Autosave) {
    this.#host = host;
    this.#messages = messages;
    this.#autosave = autosave;
    this.#offerUndo();
  }

  /** The samplers in `kept` are bound again afterwards, and so are files in place of stand-ins. */
  run(reset: () => void, kept: Sampler[]): void {
    const { keeper, watch } = this.#autosave;
    const before = watch.state;
    reset();
    const replacements = [...(before.textures ?? '').matchAll(/(?:^|; )(@[^=]+)=([^;]+)/g)];
    for (const [, sampler = '', image = ''] of replacements)
      this.#host.driver.act('setTexture', { sampler, image, filter: 'mipmap', wrap: 'repeat' });
    for (const { uniform, image, filter, wrap } of kept.filter(({ standIn }) => !standIn))
      this.#host.driver.act('setTexture', { sampler: uniform, image, filter, wrap });
    if (sameEdits(before, watch.state)) return;
    keeper.beforeReset = remembering(keeper.beforeReset, before);
    this.#noteEdit();
  }

  #undo(): void {
    const { keeper } = this.#autosave;
    const state = keeper.beforeReset.at(-1);
    keeper.beforeReset = keeper.beforeReset.slice(0, -1);
    if (state) this.#host.figure.state = state;
    this.#noteEdit();
  }

  #noteEdit(): void {
    if (this.#autosave.keeper.id) this.#autosave.save();
    this.#offerUndo();
  }

  #offerUndo(): void {
    const { keeper } = this.#autosave;
    if (keeper.beforeReset.length === 0) return this.#messages.clear('reset');
    this.#messages.suggest(
      'reset',
      'The figure was reset. Your own values are kept.',
      ['Undo Reset', () => this.#undo()],
      () => keeper.annotate({ beforeReset: (keeper.beforeReset = []) }),
    );
  }
}
