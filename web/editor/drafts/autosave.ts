// Keeps the work in a figure stored as a draft, and tells the reader whenever it is not.

import type { View } from '../../api/protocol.ts';
import type { EditorHost } from '../../element/editor_host.ts';
import type { DraftKeeper } from '../../store/draft_keeper.ts';
import { shownTitle } from '../../store/drafts.ts';
import { resumable } from '../../store/recording.ts';
import type { State, Work } from '../../store/work.ts';
import { downloadWork } from '../exports/files.ts';
import type { Messages } from '../messages.ts';
import { offerToKeep } from './keeping.ts';
import { StateWatch } from './state_watch.ts';
import { thumbnailOf } from './thumbnail.ts';

/** A slider that is being dragged is stored this often. */
const CHECK_MS = 400;

export class Autosave {
  readonly keeper: DraftKeeper;
  readonly watch: StateWatch;
  readonly #host: EditorHost;
  readonly #messages: Messages;
  readonly #changed: () => void;
  readonly #openingState: State;
  #title: string;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #saving: Promise<unknown> = Promise.resolve();
  #animating = false;
  #pictureReady = false;
  #thumbnailOwed = false;
  #offered = false;
  #ended = false;

  /** `changed` hears whenever the keeper's standing, its draft or the title may have changed. */
  constructor(
    host: EditorHost,
    messages: Messages,
    { title, state }: Pick<Work, 'title' | 'state'>,
    keeper: DraftKeeper,
    changed: () => void,
  ) {
    this.#host = host;
    this.#messages = messages;
    this.#title = title;
    this.#openingState = state;
    this.keeper = keeper;
    this.#changed = changed;
    this.watch = new StateWatch(host.figure, state);
  }

  /** Its state is the one that it was opened with. */
  get work(): Work {
    const { main, files, images } = this.#host.text.latest;
    return { title: this.#title, main, files, images, state: this.#openingState };
  }

  /** The work with the figure's present state. */
  get present(): Work {
    return { ...this.work, state: this.watch.state };
  }

  get #toStore(): Work {
    return { ...this.work, state: resumable(this.watch.state) };
  }

  /** Resolves once the last edit's images are stored. */
  get saving(): Promise<unknown> {
    return this.#saving;
  }

  rename(title: string): void {
    this.#title = title;
    this.save();
  }

  /** The code has changed, so the picture on the stage will not do for a thumbnail. */
  outdatePicture(): void {
    this.#pictureReady = false;
  }

  save(): void {
    this.watch.take();
    const { forkedAs, done } = this.keeper.save(this.#toStore);
    if (forkedAs !== undefined) {
      this.#title = forkedAs;
      this.#messages.show(
        'fork',
        `Another tab changed this draft too. Both versions are kept: this one is “${shownTitle(forkedAs)}”.`,
      );
    }
    this.#thumbnailOwed = true;
    if (this.#animating) this.outdatePicture();
    this.#schedule();
    this.#report();
    this.#saving = done.then(() => this.#report());
  }

  /** `pictureReady` is whether the stage shows the work as it stands. */
  render(view: View, sized: boolean, pictureReady: boolean): void {
    this.watch.render(view, sized);
    this.#animating = view.playing && view.hasClock;
    // An animation is never between two draws for long, and any draw since the edit will do.
    this.#pictureReady = pictureReady || (this.#pictureReady && this.#animating);
    this.#schedule();
  }

  /** Stores what the reader has done to the state. If they have done nothing, it writes nothing. */
  check(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    // A script may have given the figure another shader, whose state is not this draft's.
    if (this.#ended || this.#host.text.closed) return;
    const done = this.watch.take();
    // Trying the sliders of an example or of a figure starts no draft, but a watch or a drawing does.
    if (!this.keeper.id && done !== 'wrote') return;
    if (done === 'wrote' || done === 'edited') this.save();
    if (done === 'looked') this.keeper.saveView(this.#toStore);
    if (this.#thumbnailOwed && this.#pictureReady && this.#host.panes.stage.drawn) {
      this.#thumbnailOwed = false;
      this.keeper.annotate({ thumbnail: thumbnailOf(this.#host.panes.stage.picture) });
      this.#changed();
    }
  }

  /** The figure goes on to other work, whose state is no business of this draft's. */
  end(): void {
    this.check();
    this.#ended = true;
  }

  #schedule(): void {
    this.#timer ??= setTimeout(() => this.check(), CHECK_MS);
  }

  #report(): void {
    if (this.#ended) return;
    const { problem, unsaved } = this.keeper;
    if (problem)
      this.#messages.show('storage', problem, ['Download', () => void downloadWork(this.#toStore)]);
    else if (!unsaved) this.#messages.clear('storage');
    if (!unsaved && this.keeper.id && !this.#offered) {
      this.#offered = true;
      offerToKeep(this.#messages);
    }
    this.#changed();
  }
}
