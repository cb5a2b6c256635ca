// The images of drafts. They are too large for localStorage, so they are in IndexedDB.

import { createStore, delMany, get, set } from 'idb-keyval';
import { ALL_DRAFTS, storedKeys } from './draft_keys.ts';
import type { Work } from './work.ts';

const store = createStore('fragscope', 'images');

/** `keys` are by name. An image that is not there, or that cannot be read just now, is left out. */
export async function readImages(keys: Record<string, string>): Promise<Work['images']> {
  const images: [string, Blob][] = [];
  for (const [name, key] of Object.entries(keys)) {
    try {
      const bytes = await get<ArrayBuffer>(key, store);
      if (bytes) images.push([name, new Blob([bytes])]);
    } catch {
      // The caller sees which are missing.
    }
  }
  return Object.fromEntries(images);
}

export async function writeImage(key: string, image: Blob): Promise<void> {
  await set(key, await image.arrayBuffer(), store);
}

/** Removes those of `keys` that no draft has. */
export async function removeUnusedImages(keys: string[]): Promise<void> {
  try {
    // Searching the text spares the images of drafts that this version cannot read, too.
    const texts = storedKeys(ALL_DRAFTS).map((key) => localStorage.getItem(key) ?? '');
    const unused = keys.filter((key) => !texts.some((text) => text.includes(key)));
    if (unused.length > 0) await delMany(unused, store);
  } catch {
    // They only take up room.
  }
}
