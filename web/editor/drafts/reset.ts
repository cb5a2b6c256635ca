// Reset, for a figure that holds someone's work: it leaves their images in place, and can be undone.

import type { EditorHost } from '../../element/editor_host.ts';
import { handInputOf, holdsDrawing, resumable } from '../../store/recording.ts';
import { editsOf } from '../../store/state.ts';
import { sameTexts, type State } from '../../store/work.ts';
import { bindingsOf } from '../image_binding.ts';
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

  /** Samplers that read one of the `kept` images still do afterwards, in every pass. */
  run(reset: () => void, kept: string[]): void {
    const { watch } = this.#autosave;
    const before = watch.state;
    reset();
    // A file that has taken the place of a stand-in is kept as that, with the shader's own options.
    const replacements = bindingsOf(before, [], '@');
    const own = kept.filter((image) => !replacements.some((each) => each.endsWith(`=${image}`)));
    const bindings = bindingsOf(before, own, '@');
    if (bindings.length > 0) {
      const { state } = watch;
      this.#host.figure.state = { ...state, textures: [state.textures, ...bindings].join(';') };
    }
    this.#keep(before);
  }

  /** Restart forgets the recorded input, which may be a drawing. */
  restart(): void {
    const before = this.#autosave.watch.state;
    this.#host.driver.act('restart');
    if (holdsDrawing(before)) this.#keep(before);
  }

  #keep(before: State): void {
    const { keeper, watch } = this.#autosave;
    if (sameEdits(before, watch.state)) return;
    keeper.beforeReset = remembering(keeper.beforeReset, resumable(before));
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
    const { keeper, watch } = this.#autosave;
    const last = keeper.beforeReset.at(-1);
    if (!last) return this.#messages.clear('reset');
    const wiped = holdsDrawing(last) && handInputOf(last) !== handInputOf(watch.state);
    this.#messages.suggest(
      'reset',
      wiped
        ? 'Your drawing was cleared. You can bring it back, with the values that you had then.'
        : 'The figure was reset. You can go back to your own values.',
      [wiped ? 'Bring it back' : 'Undo Reset', () => this.#undo()],
      () => keeper.annotate({ beforeReset: (keeper.beforeReset = []) }),
    );
  }
}
