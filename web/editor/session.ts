// One piece of work on its way from the keyboard to the figure: saved first, then compiled.

import type { View } from '../api/protocol.ts';
import type { Bundle } from '../element/bundle.ts';
import type { EditorHost } from '../element/editor_host.ts';
import { listed } from '../store/address.ts';
import type { DraftKeeper } from '../store/draft_keeper.ts';
import type { Work } from '../store/work.ts';
import { Autosave } from './drafts/autosave.ts';
import { UndoableReset } from './drafts/reset.ts';
import { DrawGuard, lastDrawNeverFinished, whenDrawnElsewhere } from './draw_guard.ts';
import type { Messages } from './messages.ts';

/** Between keystrokes of ordinary typing, nothing compiles. */
const TYPING_PAUSE_MS = 120;

const wantsStillness = () => matchMedia('(prefers-reduced-motion: reduce)').matches;

export class EditingSession {
  readonly autosave: Autosave;
  readonly reset: UndoableReset;
  readonly #host: EditorHost;
  readonly #messages: Messages;
  readonly #guard = new DrawGuard();
  #compileTimer: ReturnType<typeof setTimeout> | undefined;
  #settled = false;
  #follows = false;
  /** The text had errors when it opened, and the reader may have gone to any tab to mend them. */
  #openedBroken = false;
  /** Present while the figure is held. */
  #held: AbortController | undefined;
  #ended = false;

  /**
   * The work's files and images go into the host's text, so any earlier session must have ended.
   * `changed` hears whenever the keeper's standing, its draft or the title may have changed.
   */
  constructor(
    host: EditorHost,
    messages: Messages,
    work: Work,
    keeper: DraftKeeper,
    changed: () => void,
  ) {
    this.#host = host;
    this.#messages = messages;
    host.text.edit(work);
    this.autosave = new Autosave(host, messages, work, keeper, changed);
    this.reset = new UndoableReset(host, messages, this.autosave);
  }

  get work(): Work {
    return this.autosave.work;
  }

  get keeper(): DraftKeeper {
    return this.autosave.keeper;
  }

  /** Gives the figure the work, and its state if it has one. It `follows` other work there. */
  start(follows = false): void {
    this.#follows = follows;
    this.#hold(lastDrawNeverFinished(this.work.files));
    this.#tellOfUnread();
    void this.#compile();
  }

  /** `urgent` skips the wait for more typing. */
  change(changes: Partial<Bundle>, urgent = true): void {
    this.#host.text.edit(changes);
    if (changes.files) this.autosave.outdatePicture();
    this.autosave.save();
    if (changes.images) this.#tellOfUnread();
    clearTimeout(this.#compileTimer);
    this.#compileTimer = setTimeout(() => void this.flush(), urgent ? 0 : TYPING_PAUSE_MS);
  }

  /** Resolves once the figure has been given the latest edit. */
  async flush(): Promise<void> {
    if (this.#compileTimer === undefined) return;
    clearTimeout(this.#compileTimer);
    this.#compileTimer = undefined;
    // The text is stored already, but new images take longer.
    const { latest, shown } = this.#host.text;
    if (latest.images !== shown.images) await this.autosave.saving;
    if (this.#ended) return;
    this.#hold(false);
    await this.#compile();
  }

  /** `sized` is whether the state fixes the frame's size. */
  render(view: View, sized: boolean): void {
    const drawing = this.#settled && !this.#held;
    this.#guard.noteRunning(view.frames?.seek?.running);
    if (drawing) this.#guard.note(view.progress < 1);
    const current = this.#compileTimer === undefined && this.autosave.watch.watching;
    this.autosave.render(view, sized, drawing && current && view.progress === 1);
  }

  noteSight(inSight: boolean): void {
    if (inSight) this.#guard.noteSight(true);
    else this.leave();
  }

  /** The page or the figure is going away, or out of sight. */
  leave(): void {
    this.autosave.check();
    this.#guard.noteSight(false);
  }

  /** Other work takes its place. */
  end(): void {
    this.#ended = true;
    clearTimeout(this.#compileTimer);
    this.#compileTimer = undefined;
    this.autosave.end();
    this.#guard.noteSight(false);
    this.#guard.note(false);
    this.#hold(false);
  }

  /** Resolves when the figure has read the text, and before it has drawn it. */
  async #compile(): Promise<void> {
    const { figure, text } = this.#host;
    if (text.closed) return;
    if (!this.#held) this.#guard.watch(text.latest.files);
    const loaded =
      text.pending &&
      new Promise((resolve) => figure.addEventListener('sourcechange', resolve, { once: true }));
    text.publish();
    this.#settled = false;
    void figure.ready.then(() => {
      this.#settled = true;
      // A render tells the guard whether that was the end of the draw.
      this.#host.driver.act('updateValues', { budgetSeconds: 0, drawsNothing: true });
    });
    // If a script that the text needs does not come, it is read only at a later try, or never.
    const given = Promise.resolve(loaded).then(() => this.#giveState());
    await Promise.race([given, figure.ready]);
  }

  /** It waits for a text that compiles, or the figure would drop the values that it cannot place. */
  #giveState(): void {
    const { figure, driver, text } = this.#host;
    const { watch } = this.autosave;
    const broken = figure.diagnostics.some(({ severity }) => severity === 'error');
    if (watch.watching || this.#ended || text.closed) return;
    this.#openedBroken ||= broken;
    if (broken) return;
    const { state } = this.work;
    const { pass } = figure;
    const still = this.#held || wantsStillness();
    if (Object.keys(state).length > 0) figure.state = still ? { ...state, paused: '' } : state;
    else if (this.#follows) driver.act('restart');
    if (still) figure.playing = false;
    if (this.#openedBroken && figure.pass !== pass) driver.act('showPass', { name: pass });
    watch.begin(driver.ask('bundleStatus').sized);
  }

  #tellOfUnread(): void {
    const { unread } = this.keeper;
    if (unread.length === 0) return this.#messages.clear('images');
    const readAgain = async () => {
      const images = await this.keeper.readUnread();
      if (this.#ended) return;
      // The draft has them already, so this is nothing to save.
      const { text } = this.#host;
      text.edit({ images: { ...images, ...text.latest.images } });
      this.#tellOfUnread();
      await this.#compile();
    };
    this.#messages.suggest(
      'images',
      `This browser could not read ${listed(unread)} from its storage. If you have the file, you can drop it here.`,
      ['Try again', () => void readAgain()],
    );
  }

  #hold(held: boolean): void {
    if (held === !!this.#held) return;
    this.#held?.abort();
    this.#held = held ? new AbortController() : undefined;
    this.#host.hold(held);
    this.#host.panes.root.classList.toggle('undrawn', held);
    if (!this.#held) return this.#messages.clear('held');
    const draw = () => {
      this.#hold(false);
      void this.#compile();
    };
    const carryOn = () => {
      draw();
      this.autosave.check();
      this.#host.figure.playing = !('paused' in this.work.state) && !wantsStillness();
      // That was none of the reader's doing.
      this.autosave.watch.take();
    };
    whenDrawnElsewhere(this.work.files, carryOn, this.#held.signal);
    this.#messages.show(
      'held',
      'The last draw of this shader never finished, so it is paused. Change the code, or draw it as it is.',
      ['Draw it', draw],
    );
  }
}
