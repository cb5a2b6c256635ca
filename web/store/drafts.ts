// Drafts. Their text is in localStorage, whose writes are over before the next statement runs, so
// a shader that kills the tab has been saved. Their images, too large for it, are in IndexedDB.

import { createStore, delMany, get, set } from 'idb-keyval';
import { draftIds, draftKey, storedKeys } from './draft_keys.ts';
import { isRecord, mapValues, type PlainWork, plainWorkOf, type Work } from './work.ts';

const VERSION = 1;

export interface Draft {
  id: string;
  /** Changes with the title, the files or the images, and not with the state. */
  revision: string;
  /** In milliseconds since 1970. */
  savedAt: number;
  /** The reader went back to a figure's original. */
  setAside: boolean;
  /** Each image is its key in IndexedDB. */
  work: PlainWork;
}

export interface Saved {
  /** Another tab had changed the draft, so this one went on as a new draft. */
  forked: boolean;
  /** Why the draft is not safe, as a sentence. */
  problem?: string;
}

const imageStore = () => createStore('fragscope', 'images');

function randomName(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join('');
}

/** Null for a draft that is damaged or from a newer version. It is left as it is. */
function draftAt(key: string): Draft | null {
  try {
    const value: unknown = JSON.parse(localStorage.getItem(key) ?? '');
    const work = plainWorkOf(value);
    if (!work || !isRecord(value) || value.version !== VERSION) return null;
    return {
      id: key.slice(key.lastIndexOf(' ') + 1),
      revision: String(value.revision),
      savedAt: Number(value.savedAt),
      setAside: value.setAside === true,
      work,
    };
  } catch {
    return null;
  }
}

function write(place: string, { id, work, ...rest }: Draft): void {
  localStorage.setItem(draftKey(place, id), JSON.stringify({ version: VERSION, ...rest, ...work }));
}

function explain(error: unknown): string {
  return error instanceof DOMException && error.name === 'QuotaExceededError'
    ? 'This browser’s storage is full, so your changes are not being saved.'
    : 'This browser blocks storage here, so your changes are not being saved.';
}

export function findDraft(place: string, id: string): Draft | null {
  return draftAt(draftKey(place, id));
}

/** Newest first. */
export function listDrafts(place: string): Draft[] {
  const drafts = draftIds(place).flatMap((id) => findDraft(place, id) ?? []);
  return drafts.sort((a, b) => b.savedAt - a.savedAt);
}

export function setAside(place: string, id: string, aside: boolean): void {
  const draft = findDraft(place, id);
  if (draft) write(place, { ...draft, setAside: aside });
}

/** Also removes the images that no other draft has. */
export async function deleteDraft(place: string, id: string): Promise<void> {
  const images = Object.values(findDraft(place, id)?.work.images ?? {});
  localStorage.removeItem(draftKey(place, id));
  // Searching the text spares the images of drafts that this version cannot read, too.
  const others = storedKeys('fragscope-draft ').map((key) => localStorage.getItem(key) ?? '');
  const unused = images.filter((image) => !others.some((text) => text.includes(image)));
  if (unused.length > 0) await delMany(unused, imageStore());
}

/** Saves one piece of work, again and again, without ever writing over anyone else's. */
export class DraftKeeper {
  readonly place: string;
  #draft: Draft | null = null;
  /** The images that are known to be stored. */
  #imageKeys = new Map<Blob, string>();

  constructor(place: string) {
    this.place = place;
  }

  /** Null until the first save. */
  get id(): string | null {
    return this.#draft?.id ?? null;
  }

  /** Goes on from a draft. `lost` names the images that the browser no longer has. */
  async resume(draft: Draft): Promise<{ work: Work; lost: string[] }> {
    this.#draft = draft;
    const images: [string, Blob][] = [];
    const lost: string[] = [];
    for (const [name, key] of Object.entries(draft.work.images)) {
      try {
        const bytes = await get<ArrayBuffer>(key, imageStore());
        if (!bytes) throw new Error('evicted');
        const image = new Blob([bytes]);
        this.#imageKeys.set(image, key);
        images.push([name, image]);
      } catch {
        lost.push(name);
      }
    }
    return { work: { ...draft.work, images: Object.fromEntries(images) }, lost };
  }

  /** The text is stored when this returns, and the images when it resolves. It never rejects. */
  async save(work: Work): Promise<Saved> {
    const stored = this.#draft && findDraft(this.place, this.#draft.id);
    const forked = stored !== null && stored.revision !== this.#draft?.revision;
    // Whoever deleted the draft deleted its images.
    if (this.#draft && !stored) this.#imageKeys.clear();
    const fresh = new Map<Blob, string>();
    const images = mapValues(work.images, (image) => {
      if (!this.#imageKeys.has(image)) {
        fresh.set(image, randomName());
      }
      return this.#imageKeys.get(image) ?? fresh.get(image) ?? '';
    });
    const draft: Draft = {
      id: stored && !forked ? stored.id : randomName(),
      revision: randomName(),
      savedAt: Date.now(),
      setAside: false,
      work: { ...work, images },
    };
    try {
      write(this.place, draft);
    } catch (error) {
      return { forked: false, problem: explain(error) };
    }
    this.#draft = draft;
    for (const [image, key] of fresh) this.#imageKeys.set(image, key);
    try {
      for (const [image, key] of fresh) await set(key, await image.arrayBuffer(), imageStore());
      return { forked };
    } catch (error) {
      for (const image of fresh.keys()) this.#imageKeys.delete(image);
      return { forked, problem: explain(error) };
    }
  }

  /** Looking around is no edit: it neither starts a draft nor competes with another tab. */
  saveState(state: Work['state']): void {
    const stored = this.#draft && findDraft(this.place, this.#draft.id);
    if (!stored || stored.revision !== this.#draft?.revision) return;
    try {
      write(this.place, { ...stored, work: { ...stored.work, state } });
    } catch {
      // The text is safe, and the next edit reports the trouble.
    }
  }
}
