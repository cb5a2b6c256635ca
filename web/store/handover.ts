// Work on its way between the playground and the workbench. It waits in IndexedDB, since an
// address has no room for images: Firefox takes none over 1 MiB.

import { createStore, delMany, get, keys, set } from 'idb-keyval';
import type { DraftKeeper } from './draft_keeper.ts';
import { randomName } from './drafts.ts';
import { linkTo } from './link.ts';
import { mapValues, Refusal, type Work } from './work.ts';

/** Earlier parcels stay for a while, for Back and for reloading. */
const PARCELS_KEPT = 8;
/** Where storage cannot carry the work, a link has to. */
const LONGEST_ADDRESS = 1_000_000;

/** The draft that some work stands for while it is in the other tool. */
export interface Home {
  place: string;
  id: string;
  revision: string;
  /** The work has edits that the draft lacks. */
  edited: boolean;
}

export interface Parcel {
  work: Work;
  home?: Home;
}

/** Safari's private windows store no Blob. */
type StoredParcel = Parcel & { buffers: Record<string, ArrayBuffer> };

const store = createStore('fragscope-handover', 'parcels');

export function homeOf({ place, id, revision, unsaved }: DraftKeeper): Home | undefined {
  return id && revision ? { place, id, revision, edited: unsaved } : undefined;
}

async function storeParcel({ work, home }: Parcel): Promise<string> {
  // A frame in another site's page has storage of its own, which no tab can read.
  if (self !== top && !frameElement) throw new Error('partitioned');
  const buffers = await Promise.all(
    Object.entries(work.images).map(async ([name, image]) => [name, await image.arrayBuffer()]),
  );
  const key = `${Date.now()}-${randomName()}`;
  await delMany((await keys(store)).slice(0, 1 - PARCELS_KEPT), store);
  await set(
    key,
    { work: { ...work, images: {} }, buffers: Object.fromEntries(buffers), home },
    store,
  );
  return key;
}

/** The address at which `page` opens the work. Throws a Refusal if it cannot arrive whole. */
export async function handOver(page: URL | string, parcel: Parcel): Promise<string> {
  try {
    return new URL(`#handed=${await storeParcel(parcel)}`, page).href;
  } catch {
    const { url, leftOut } = await linkTo(page, parcel.work, LONGEST_ADDRESS);
    if (leftOut.length === 0 && url.length <= LONGEST_ADDRESS) return url;
    throw new Refusal(
      'This is too large to pass on without the browser’s storage, which is not available. Download it, and open the file there.',
    );
  }
}

export async function readParcel(key: string): Promise<Parcel> {
  const stored = await get<StoredParcel>(key, store);
  if (!stored) {
    throw new Refusal(
      'That address names work that this browser does not have. To send a shader to someone, use Share.',
    );
  }
  const images = mapValues(stored.buffers, (bytes) => new Blob([bytes]));
  return { work: { ...stored.work, images }, home: stored.home };
}
