// One shader or graph while it is open, and its draft. A graph's first edit starts one. A shader has
// one only if it came from the playground's.

import type { Language } from '../api/protocol.ts';
import { remembering } from '../editor/drafts/reset.ts';
import { THUMBNAIL, thumbnailOf } from '../editor/drafts/thumbnail.ts';
import { make } from '../element/dom.ts';
import { draftAddress } from '../store/address.ts';
import { type DraftKeeper, OUT_OF_STEP, type Standing } from '../store/draft_keeper.ts';
import { titleOfCopy } from '../store/drafts.ts';
import { homeOf, type Parcel } from '../store/handover.ts';
import { editsOf, withSizeOf } from '../store/state.ts';
import { Refusal, sameTexts, type Work } from '../store/work.ts';
import type { Core } from './connection.ts';

const THUMBNAIL_PAUSE_MS = 400;
const STATUSES: Partial<Record<Standing, string>> = {
  saved: 'Saved in this browser',
  ...OUT_OF_STEP,
};
const FORKED = 'Saved as a copy: another tab changed it too';

export interface WorkListener {
  /** What is open, its title or its status may have changed. */
  changed(): void;
  saved(): void;
}

export class OpenWork {
  readonly drafts: DraftKeeper;
  readonly #core: Core;
  readonly #listener: WorkListener;
  /** As it was opened or last saved, unless it is a lesson or a new graph. */
  #given: Work | undefined;
  #forked = false;
  #edits = 0;
  #thumbnailTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(core: Core, listener: WorkListener, drafts: DraftKeeper, given?: Work) {
    this.#core = core;
    this.#listener = listener;
    this.drafts = drafts;
    this.#given = given;
  }

  get isShader(): boolean {
    return this.#core.call('status').kind === 'shader';
  }

  get unsaved(): boolean {
    return this.drafts.unsaved || this.#core.call('status').unsaved;
  }

  get status(): { text: string; safe: boolean; stored: boolean } {
    const { standing, problem } = this.drafts;
    const stored = standing === 'saved';
    return {
      text: problem ?? (stored && this.#forked ? FORKED : (STATUSES[standing] ?? '')),
      safe: !problem && standing !== 'deleted',
      stored,
    };
  }

  /** With `exported`, a graph is given as its code. Throws a Refusal if there is nothing to give. */
  work(exported: boolean, language?: Language): Work {
    const open = this.#core.call('work', { exported, language });
    if (!open) throw new Refusal('Nothing is open.');
    const { fault, work } = open;
    if (exported && fault) throw new Refusal(`The graph has no code: ${fault}.`);
    // A shader that does not compile has no state here, and keeps the one that it came with.
    const given = this.#given;
    const state = given && Object.keys(work.state).length === 0 ? given.state : work.state;
    return { ...work, state, images: given?.images ?? {} };
  }

  /** For the playground, with the draft that it stands for. */
  parcel(): Parcel {
    const home = homeOf(this.drafts);
    return { work: home && this.isShader ? this.#asDraft() : this.work(true), home };
  }

  /** Saves any edit since the last call. */
  notice(): void {
    const { edits } = this.#core.call('status');
    if (edits === this.#edits) return;
    this.#edits = edits;
    if (!this.isShader) return this.save();
    if (!this.drafts.id || !this.#given) return;
    const [before, now] = [editsOf(this.#given.state), editsOf(this.#asDraft().state)];
    // Only a reset takes a value away. The playground can undo it.
    if (Object.keys(before).some((name) => !(name in now)))
      this.drafts.beforeReset = remembering(this.drafts.beforeReset, this.#given.state);
    if (!sameTexts(before, now)) this.save();
  }

  save(): void {
    const { drafts } = this;
    if (drafts.lesson && !drafts.id)
      this.#core.call('rename', {
        title: titleOfCopy(drafts.place, this.#core.call('status').title),
      });
    const { forkedAs, done } = drafts.save((this.#given = this.#asDraft()));
    if (forkedAs !== undefined) {
      this.#forked = true;
      this.#core.call('rename', { title: forkedAs });
    }
    if (drafts.id && !drafts.problem) {
      const address = draftAddress(drafts.id);
      if (location.hash !== address) history.replaceState(null, '', address);
      this.#core.call('markSaved');
      clearTimeout(this.#thumbnailTimer);
      this.#thumbnailTimer = setTimeout(() => this.saveThumbnail(), THUMBNAIL_PAUSE_MS);
      void done.then(() => this.#listener.saved());
    }
    this.#listener.changed();
    void done.then(() => this.#listener.changed());
  }

  /** Does nothing unless an edit is waiting for one. */
  saveThumbnail(): void {
    if (this.#thumbnailTimer === undefined) return;
    this.end();
    const picture = this.#core.call('drawGraph', THUMBNAIL);
    if (!picture) return;
    const canvas = make('canvas', THUMBNAIL);
    canvas
      .getContext('2d')
      ?.putImageData(new ImageData(new Uint8ClampedArray(picture.rgba), picture.width), 0, 0);
    this.drafts.annotate({ thumbnail: thumbnailOf(canvas) });
  }

  /** The core has gone on to other work, whose picture is not this one's. */
  end(): void {
    clearTimeout(this.#thumbnailTimer);
    this.#thumbnailTimer = undefined;
  }

  /** A draft keeps the size that it has in the playground, whatever the frame's is here. */
  #asDraft(): Work {
    const work = this.work(false);
    const state = this.isShader ? withSizeOf(work.state, this.#given?.state ?? {}) : {};
    return { ...work, state };
  }
}
