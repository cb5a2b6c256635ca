// Saves one piece of work, again and again, without ever writing over anyone else's.

import { readImages, removeUnusedImages, writeImage } from './draft_images.ts';
import {
  type Draft,
  findDraft,
  randomName,
  storageTrouble,
  titleOfCopy,
  writeDraft,
} from './drafts.ts';
import { withRecordOf } from './state.ts';
import { mapValues, sameTexts, type State, type Work } from './work.ts';

/** How the work stands to what is stored. It is `behind` once another tab has edited the draft. */
export type Standing = 'no draft' | 'saving' | 'saved' | 'unsaved' | 'behind' | 'deleted';

/** For a header, where what is stored is no longer the work on show. */
export const OUT_OF_STEP = {
  behind: 'Changed in another tab',
  deleted: 'Deleted. An edit saves it again.',
};

export interface Saving {
  /** Another tab had edited the draft, so the work goes on as a new draft with this title. */
  forkedAs?: string;
  /** Resolves once the images are stored too, or have failed. It never rejects. */
  done: Promise<unknown>;
}

const explain = (error: unknown) =>
  `${storageTrouble(error)}, so your changes are not being saved.`;

const RECORD_TOO_LONG =
  'The recorded mouse and keys no longer fit in this browser’s storage. Your code and values are still being saved, but not your latest input.';

/** Returns what it wrote. A long record must not keep the code from being stored. */
function writeWhatFits(draft: Draft, stored: Draft | null): Draft {
  try {
    writeDraft(draft);
    return draft;
  } catch (error) {
    const before = stored?.work.state ?? {};
    if (!draft.work.state.input || draft.work.state.input === before.input) throw error;
    const state = withRecordOf(draft.work.state, before);
    const shorter = { ...draft, work: { ...draft.work, state } };
    writeDraft(shorter);
    return shorter;
  }
}

export class DraftKeeper {
  readonly place: string;
  /** What undoing Reset goes back to. It is stored with the next edit. */
  beforeReset: State[] = [];
  /** Likewise. */
  removed: Draft['removed'] = [];
  lesson: Draft['lesson'];
  /** As this keeper last read or edited it. */
  #draft: Pick<Draft, 'id' | 'revision' | 'thumbnail'> | null = null;
  readonly #imageKeys = new Map<Blob, string>();
  /** The keys, by name, of images that could not be read. The draft keeps them. */
  #unread: Record<string, string> = {};
  /** These two are by an image's key. */
  readonly #writing = new Map<string, Promise<unknown>>();
  readonly #imageProblems = new Map<string, string>();
  #textProblem: string | undefined;

  /** With no place, it keeps nothing. */
  constructor(place: string) {
    this.place = place;
  }

  /** Null until the first save. */
  get id(): string | null {
    return this.#draft?.id ?? null;
  }

  get revision(): string | null {
    return this.#draft?.revision ?? null;
  }

  /** Why the last edit is not safe, as a sentence. */
  get problem(): string | undefined {
    return this.#textProblem ?? [...this.#imageProblems.values()][0];
  }

  /** Whether there are edits that exist only in this page. */
  get unsaved(): boolean {
    return !!this.problem || this.#writing.size > 0;
  }

  get standing(): Standing {
    if (this.unsaved) return this.problem ? 'unsaved' : 'saving';
    if (!this.#draft) return 'no draft';
    const stored = this.#stored();
    return !stored ? 'deleted' : stored.revision === this.revision ? 'saved' : 'behind';
  }

  /** The names of the draft's images that are not in its work. */
  get unread(): string[] {
    return Object.keys(this.#unread);
  }

  /** Goes on from a draft. `revision` is the one that the coming edits are based on. */
  async resume(draft: Draft, revision = draft.revision): Promise<Work> {
    this.#draft = { ...draft, revision };
    this.beforeReset = draft.beforeReset;
    this.removed = draft.removed;
    this.lesson = draft.lesson;
    this.#unread = { ...draft.work.images };
    return { ...draft.work, images: await this.readUnread() };
  }

  /** Gives those of the unread images that can be read this time. */
  async readUnread(): Promise<Work['images']> {
    const images = await readImages(this.#unread);
    const unread = Object.entries(this.#unread).filter(([name, key]) => {
      const image = Object.hasOwn(images, name) && images[name];
      if (image) this.#imageKeys.set(image, key);
      return !image;
    });
    this.#unread = Object.fromEntries(unread);
    return images;
  }

  /** Stores an edit. Its text is stored by the time that this returns. */
  save(work: Work): Saving {
    if (!this.place) return { done: Promise.resolve() };
    const stored = this.#stored();
    const forked = stored !== null && stored.revision !== this.revision;
    const title = forked ? titleOfCopy(this.place, work.title) : work.title;
    const unread = Object.entries(this.#unread);
    this.#unread = Object.fromEntries(unread.filter(([name]) => !Object.hasOwn(work.images, name)));
    const keys = mapValues(work.images, (image) => this.#keyOf(image));
    let draft: Draft = {
      place: this.place,
      id: stored && !forked ? stored.id : randomName(),
      revision: randomName(),
      savedAt: Date.now(),
      setAside: false,
      lesson: this.lesson,
      thumbnail: this.#draft?.thumbnail ?? '',
      beforeReset: this.beforeReset,
      removed: this.removed,
      work: { ...work, title, images: { ...this.#unread, ...keys } },
    };
    try {
      const whole = draft;
      draft = writeWhatFits(whole, stored);
      this.#textProblem = draft === whole ? undefined : RECORD_TOO_LONG;
    } catch (error) {
      this.#textProblem = explain(error);
      return { done: Promise.resolve() };
    }
    this.#draft = draft;
    const held = Object.values(stored?.work.images ?? {});
    this.#writeImages(Object.values(work.images), held);
    const replaced = held.filter((key) => !Object.values(draft.work.images).includes(key));
    if (replaced.length > 0) void removeUnusedImages(replaced);
    return { forkedAs: forked ? title : undefined, done: Promise.all(this.#writing.values()) };
  }

  /** Looking around is no edit: it neither starts a draft nor touches another tab's version. */
  saveView({ files, state }: Work): void {
    const stored = this.#stored();
    // A view names lines, calls and a frame, which mean something else in another version.
    if (stored?.revision !== this.revision || !sameTexts(stored.work.files, files)) return;
    this.#amend({ ...stored, work: { ...stored.work, state } });
  }

  /** Stores what is about the work and no part of it, unless the draft is no longer this work. */
  annotate(notes: Partial<Pick<Draft, 'thumbnail' | 'beforeReset'>>): void {
    const stored = this.#stored();
    if (!stored || stored.revision !== this.revision || this.#textProblem) return;
    this.#amend((this.#draft = { ...stored, ...notes }));
  }

  #stored(): Draft | null {
    return this.#draft && findDraft(this.place, this.#draft.id);
  }

  #amend(draft: Draft): void {
    try {
      writeDraft(draft);
    } catch {
      // The work is safe, and the next edit reports the trouble.
    }
  }

  #keyOf(image: Blob): string {
    const key = this.#imageKeys.get(image) ?? randomName();
    this.#imageKeys.set(image, key);
    return key;
  }

  /** Only a draft keeps an image from being removed, so any that `held` lacks is written again. */
  #writeImages(images: Blob[], held: string[]): void {
    const failed = new Set(this.#imageProblems.keys());
    this.#imageProblems.clear();
    for (const image of images) {
      const key = this.#keyOf(image);
      if (this.#writing.has(key) || (held.includes(key) && !failed.has(key))) continue;
      const written = writeImage(key, image)
        .catch((error) => this.#imageProblems.set(key, explain(error)))
        .finally(() => this.#writing.delete(key));
      this.#writing.set(key, written);
    }
  }
}
