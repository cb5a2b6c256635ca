// Tells what the reader changed in a figure's state from what changed by itself.

import type { View } from '../../api/protocol.ts';
import type { EditedFigure } from '../../element/editor_host.ts';
import { holdsDrawing } from '../../store/recording.ts';
import { editsOf, viewOf } from '../../store/state.ts';
import { sameTexts, type State } from '../../store/work.ts';

export class StateWatch {
  readonly #figure: EditedFigure;
  /** The work's own state, until the figure has been given it. */
  #waiting: State | undefined;
  #sized = false;
  #time = 0;
  /** As they were at the last `take`, and whatever the clock has done to them since. */
  #edits: State = {};
  #view: State = {};
  #lastEdits: State = {};

  constructor(figure: EditedFigure, state: State) {
    this.#figure = figure;
    this.#waiting = state;
  }

  get watching(): boolean {
    return !this.#waiting;
  }

  /** The state that a draft keeps. Its next window may have another size. */
  get state(): State {
    if (this.#waiting) return this.#waiting;
    const state = { ...this.#figure.state };
    if (!this.#sized) delete state.size;
    return state;
  }

  /** The figure has the work's state. `sized` is whether that fixes the frame's size. */
  begin(sized: boolean): void {
    this.#sized = sized;
    this.#waiting = undefined;
    this.take();
  }

  render({ playing, time, controls }: View, sized: boolean): void {
    const ticked = playing && time > this.#time;
    this.#time = time;
    this.#sized = sized;
    if (!controls || this.#waiting) return;
    // The reader's changes are rendered at once, so those that come with a tick are `@animate`'s.
    const edits = editsOf(this.state);
    for (const [name, value] of ticked ? Object.entries(edits) : []) {
      if (name.startsWith('uniforms ') && value !== this.#lastEdits[name])
        this.#edits[name] = value;
    }
    this.#lastEdits = edits;
  }

  /** What the reader has done since the last call. */
  take(): 'wrote' | 'edited' | 'looked' | 'nothing' {
    const { state } = this;
    const [edits, view] = [this.#edits, this.#view];
    this.#edits = editsOf(state);
    this.#lastEdits = editsOf(state);
    this.#view = viewOf(state);
    if (this.#waiting) return 'nothing';
    if (this.#edits.watch && this.#edits.watch !== edits.watch) return 'wrote';
    if (holdsDrawing(state) && this.#edits.input !== edits.input) return 'wrote';
    if (!sameTexts(edits, this.#edits)) return 'edited';
    return sameTexts(view, this.#view) ? 'nothing' : 'looked';
  }
}
