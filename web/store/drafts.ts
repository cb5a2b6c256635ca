// Drafts as they are stored. Their text is in localStorage, whose writes are over before the next
// statement runs, so a shader that kills the tab has been saved.

import { ALL_DRAFTS, draftKey, storedKeys } from './draft_keys.ts';
import { isReadable, VERSION } from './version.ts';
import { isRecord, isTextRecord, type PlainWork, plainWorkOf, type State } from './work.ts';

/** The browser's `storage` event goes only to other tabs. */
const CHANGED_HERE = 'fragscope-drafts';

/** A pass, or Common, that the reader took out of the shader. */
export interface RemovedTab {
  name: string;
  file: string;
  text: string;
  /** The entries of the state's `textures` that were its own, or read it. */
  textures?: string;
}

const isRemovedTab = (value: unknown): value is RemovedTab =>
  isTextRecord(value) && ['name', 'file', 'text'].every((member) => member in value);

export interface Draft {
  place: string;
  id: string;
  /** Changes with each edit, and not when the reader only looks around. */
  revision: string;
  /** In milliseconds since 1970. */
  savedAt: number;
  /** The reader went back to a figure's original. */
  setAside: boolean;
  /** The lesson that an essay's workbench showed, if it was made there. */
  lesson?: string;
  /** A small JPEG in Base64, or nothing. */
  thumbnail: string;
  /** What undoing Reset goes back to, oldest first. */
  beforeReset: State[];
  /** Oldest first. */
  removed: RemovedTab[];
  /** Each image is its key in IndexedDB. */
  work: PlainWork;
}

export function randomName(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join('');
}

/** Null unless `value` has the members that `membersOf` gives. */
export function draftOf(place: string, id: string, value: unknown): Draft | null {
  const work = plainWorkOf(value);
  if (!work || !isRecord(value)) return null;
  return {
    place,
    id,
    revision: String(value.revision),
    savedAt: Number(value.savedAt),
    setAside: value.setAside === true,
    lesson: typeof value.lesson === 'string' ? value.lesson : undefined,
    thumbnail: typeof value.thumbnail === 'string' ? value.thumbnail : '',
    beforeReset: Array.isArray(value.beforeReset) ? value.beforeReset.filter(isTextRecord) : [],
    removed: Array.isArray(value.removed) ? value.removed.filter(isRemovedTab) : [],
    work,
  };
}

export function membersOf(draft: Draft) {
  const { revision, savedAt, setAside, lesson, thumbnail, beforeReset, removed, work } = draft;
  return { revision, savedAt, setAside, lesson, thumbnail, beforeReset, removed, ...work };
}

/** Null for a draft that is damaged or from a newer version. It is left as it is. */
function draftAt(key: string): Draft | null {
  try {
    const [, place = '', id = ''] = key.split(' ');
    const value: unknown = JSON.parse(localStorage.getItem(key) ?? '');
    if (!isRecord(value) || !isReadable(value.version)) return null;
    return draftOf(decodeURIComponent(place), id, value);
  } catch {
    return null;
  }
}

export function findDraft(place: string, id: string): Draft | null {
  return draftAt(draftKey(place, id));
}

/** Those of one place, or else of all. The newest comes first. */
export function listDrafts(place?: string): Draft[] {
  const keys = storedKeys(place === undefined ? ALL_DRAFTS : draftKey(place, ''));
  return keys.flatMap((key) => draftAt(key) ?? []).sort((a, b) => b.savedAt - a.savedAt);
}

/** Throws if storage is full or blocked. */
export function writeDraft(draft: Draft): void {
  const text = JSON.stringify({ version: VERSION, ...membersOf(draft) });
  localStorage.setItem(draftKey(draft.place, draft.id), text);
}

export function markAside(draft: Draft, setAside: boolean): void {
  try {
    if (draft.setAside !== setAside) writeDraft({ ...draft, setAside });
  } catch {
    // Then a reload shows another version, and nothing is lost.
  }
}

/** Its images stay until `removeUnusedImages`, so that `addDraft` can bring it back whole. */
export function deleteDraft({ place, id }: Draft): void {
  localStorage.removeItem(draftKey(place, id));
  dispatchEvent(new Event(CHANGED_HERE));
}

/** Stores a draft from elsewhere as it was, or as a copy if another has its address. */
export function addDraft(draft: Draft): Draft {
  const { place, id, work } = draft;
  const added =
    localStorage.getItem(draftKey(place, id)) === null
      ? draft
      : { ...draft, id: randomName(), work: { ...work, title: titleOfCopy(place, work.title) } };
  writeDraft(added);
  dispatchEvent(new Event(CHANGED_HERE));
  return added;
}

/** Hears of what other tabs store, and of drafts that this one deletes or adds. */
export function onDraftsChange(listener: () => void, signal?: AbortSignal): void {
  const stored = ({ key }: StorageEvent) =>
    (key ?? ALL_DRAFTS).startsWith(ALL_DRAFTS) && listener();
  addEventListener('storage', stored, { signal });
  // A page that Back brings out of the browser's cache has heard nothing meanwhile.
  for (const type of [CHANGED_HERE, 'pageshow']) addEventListener(type, listener, { signal });
}

export const shownTitle = (title: string) => title || 'Untitled';

/** `title` itself if no draft of the place has it. */
export function titleOfCopy(place: string, title: string): string {
  const taken = new Set(listDrafts(place).map(({ work }) => work.title));
  const stem = shownTitle(title).replace(/ \(copy( \d+)?\)$/, '');
  for (let number = 1; taken.has(title); number++)
    title = `${stem} (copy${number > 1 ? ` ${number}` : ''})`;
  return title;
}

/** Why storage refused something, as the first half of a sentence. */
export function storageTrouble(error: unknown): string {
  const name = error instanceof DOMException ? error.name : '';
  if (name === 'QuotaExceededError') return 'This browser’s storage is full';
  return name === 'SecurityError'
    ? 'This browser blocks storage here'
    : 'This browser’s storage is not working';
}
