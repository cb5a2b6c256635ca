// One piece of work on its way from the keyboard to the figure: saved first, then compiled.

import type { Bundle } from '../element/bundle.ts';
import type { EditorHost } from '../element/editing.ts';
import type { View } from '../element/protocol.ts';
import type { DraftKeeper } from '../store/drafts.ts';
import type { Work } from '../store/work.ts';
import { DrawGuard, lastDrawNeverFinished } from './draw_guard.ts';
import type { Messages } from './messages.ts';

/** Between keystrokes of ordinary typing, nothing compiles. */
const TYPING_PAUSE_MS = 120;
const STATE_PAUSE_MS = 400;

export interface SessionListener {
  /** `safe` is false if storage refused it. */
  saved(safe: boolean): void;
  /** Offers the reader a way to keep what storage refused. */
  download(): void;
}

export class EditingSession {
  readonly keeper: DraftKeeper;
  readonly #host: EditorHost;
  readonly #messages: Messages;
  readonly #listener: SessionListener;
  readonly #guard = new DrawGuard();
  /** The records of files and of images that the figure has had from here. */
  readonly #given = new WeakSet<object>();
  #work: Work;
  #sized = false;
  #compileTimer: ReturnType<typeof setTimeout> | undefined;
  #stateTimer: ReturnType<typeof setTimeout> | undefined;
  #saving: Promise<unknown> = Promise.resolve();
  #settled = false;
  #held = false;
  #unsaved = false;

  constructor(
    host: EditorHost,
    messages: Messages,
    listener: SessionListener,
    work: Work,
    keeper: DraftKeeper,
  ) {
    this.#host = host;
    this.#messages = messages;
    this.#listener = listener;
    this.#work = work;
    this.keeper = keeper;
  }

  get work(): Work {
    return this.#work;
  }

  /** Whether there are edits that exist only in this page. */
  get unsaved(): boolean {
    return this.#unsaved;
  }

  /** The state that a draft keeps. Its next window may have another size, and another day. */
  get state(): Work['state'] {
    const state = { ...this.#host.figure.state };
    if (!this.#sized) delete state.size;
    delete state.date;
    return state;
  }

  /** Gives the figure the work, and its state if it has one. */
  start(): void {
    const { files, state } = this.#work;
    this.#hold(lastDrawNeverFinished(files));
    const still = this.#held || matchMedia('(prefers-reduced-motion: reduce)').matches;
    void this.#compile().then(() => {
      if (Object.keys(state).length > 0)
        this.#host.figure.state = still ? { ...state, paused: '' } : state;
      else if (still) this.#host.figure.playing = false;
    });
  }

  /** `urgent` skips the wait for more typing. */
  change(changes: Partial<Work>, urgent = true): void {
    this.#work = { ...this.#work, ...changes };
    this.save();
    if (!changes.files && !changes.images) return;
    clearTimeout(this.#compileTimer);
    this.#compileTimer = setTimeout(() => void this.flush(), urgent ? 0 : TYPING_PAUSE_MS);
  }

  save(): void {
    this.#saving = this.keeper
      .save({ ...this.#work, state: this.state })
      .then(({ forked, problem }) => {
        this.#unsaved = !!problem;
        if (problem)
          this.#messages.show('storage', problem, ['Download', () => this.#listener.download()]);
        else this.#messages.clear('storage');
        if (forked)
          this.#messages.show(
            'fork',
            'Another tab changed this draft too. Both versions are kept.',
          );
        this.#listener.saved(!problem);
      });
  }

  /** Resolves once the figure has been given the latest edit. */
  async flush(): Promise<void> {
    if (this.#compileTimer === undefined) return;
    clearTimeout(this.#compileTimer);
    this.#compileTimer = undefined;
    // The text is stored already, but new images take longer.
    if (this.#work.images !== this.#host.figure.bundle?.images) await this.#saving;
    this.#hold(false);
    await this.#compile();
  }

  owns({ files, images }: Bundle): boolean {
    return this.#given.has(files) && this.#given.has(images);
  }

  noteStateChange(): void {
    clearTimeout(this.#stateTimer);
    this.#stateTimer = setTimeout(() => this.keeper.saveState(this.state), STATE_PAUSE_MS);
  }

  /** `sized` is whether the state fixes the frame's size. */
  render({ progress, hasShader }: View, sized: boolean): void {
    this.#sized = hasShader ? sized : 'size' in this.#work.state;
    if (this.#settled && !this.#held) this.#guard.note(progress < 1);
  }

  noteSight(inSight: boolean): void {
    if (inSight) this.#guard.noteSight(true);
    else this.leave();
  }

  /** The page or the figure is going away, or out of sight. */
  leave(): void {
    clearTimeout(this.#stateTimer);
    this.keeper.saveState(this.state);
    this.#guard.noteSight(false);
  }

  /** Other work takes its place. */
  end(): void {
    clearTimeout(this.#compileTimer);
    this.#compileTimer = undefined;
    this.leave();
    this.#guard.note(false);
    this.#hold(false);
  }

  /** Resolves when the figure has read the text, and before it has drawn it. */
  #compile(): Promise<unknown> {
    const { figure } = this.#host;
    const { main, files, images } = this.#work;
    this.#given.add(files).add(images);
    if (!this.#held) this.#guard.watch(files);
    let loaded: Promise<unknown> = Promise.resolve();
    if (figure.bundle?.files !== files || figure.bundle.images !== images) {
      loaded = new Promise((resolve) =>
        figure.addEventListener('sourcechange', resolve, { once: true }),
      );
      figure.setBundle({ main, files, images });
    }
    this.#settled = false;
    void figure.ready.then(() => {
      this.#settled = true;
      // A render tells the guard whether that was the end of the draw.
      this.#host.driver.act('updateValues', 0);
    });
    return loaded;
  }

  #hold(held: boolean): void {
    if (held === this.#held) return;
    this.#held = held;
    this.#host.hold(held);
    this.#host.panes.root.classList.toggle('undrawn', held);
    if (!held) return this.#messages.clear('held');
    const draw = () => {
      this.#hold(false);
      void this.#compile();
    };
    this.#messages.show(
      'held',
      'The last draw of this shader never finished, so it is paused. Change the code, or draw it as it is.',
      ['Draw it', draw],
    );
  }
}
