// All of a browser's drafts in one file, and back again.

import { readImages, writeImage } from './draft_images.ts';
import {
  addDraft,
  type Draft,
  draftOf,
  listDrafts,
  membersOf,
  randomName,
  shownTitle,
  storageTrouble,
} from './drafts.ts';
import { pack, unpack } from './packing.ts';
import { isReadable, VERSION } from './version.ts';
import { isRecord, mapValues, Refusal, type Work } from './work.ts';

export interface Archive {
  file: Blob;
  /** The images that could not be read, each with its draft's title. */
  leftOut: string[];
}

/** A draft out of a file, which holds its images themselves. */
export interface Archived {
  draft: Draft;
  images: Work['images'];
}

export async function makeArchive(): Promise<Archive> {
  const leftOut: string[] = [];
  // A part for each draft, so that no one string has to hold every image.
  const parts: Blob[] = [];
  for (const draft of listDrafts()) {
    const { place, id, work } = draft;
    const images = await readImages(work.images);
    for (const name of Object.keys(work.images)) {
      if (!Object.hasOwn(images, name)) leftOut.push(`${name} of “${shownTitle(work.title)}”`);
    }
    const members = membersOf({ ...draft, work: await pack({ ...work, images }) });
    const separator = parts.length > 0 ? ',\n' : '\n';
    parts.push(new Blob([separator, JSON.stringify({ place, id, ...members })]));
  }
  return {
    file: new Blob([`{"fragscopeDrafts": ${VERSION}, "drafts": [`, ...parts, '\n]}\n']),
    leftOut,
  };
}

function archivedOf(value: unknown): Archived {
  const { place, id } = isRecord(value) ? value : {};
  const named = typeof place === 'string' && typeof id === 'string' && /^\w+$/.test(id);
  const draft = named && draftOf(place, id, value);
  if (!draft) throw new TypeError('not a draft');
  return { draft, images: unpack(value).images };
}

/** Throws a Refusal if it cannot be read. */
export function readArchive(text: string): Archived[] {
  try {
    const { fragscopeDrafts, drafts } = JSON.parse(text) as Record<string, unknown>;
    if (isReadable(fragscopeDrafts)) return (drafts as unknown[]).map(archivedOf);
  } catch {
    throw new Refusal('The file of drafts is damaged, or was cut short.');
  }
  throw new Refusal('The file of drafts was saved by a newer version of Fragscope.');
}

/** Returns whether it was not here before. */
async function restoreOne({ draft, images }: Archived, present: Draft[]): Promise<boolean> {
  const same = present.find(
    ({ place, revision }) => place === draft.place && revision === draft.revision,
  );
  const keys = same?.work.images ?? mapValues(images, randomName);
  // A draft that is here may have lost its images. A new one gets them first, to be whole at once.
  for (const [name, image] of Object.entries(images)) {
    const key = Object.hasOwn(keys, name) && keys[name];
    if (key) await writeImage(key, image);
  }
  if (!same) addDraft({ ...draft, work: { ...draft.work, images: keys } });
  return !same;
}

const counted = (count: number) => `${count} draft${count === 1 ? '' : 's'}`;

/** Each draft goes back to its place, and none takes another's. Returns a sentence to say so. */
export async function restoreArchive(archive: Archived[]): Promise<string> {
  const present = listDrafts();
  let added = 0;
  try {
    for (const each of archive) added += Number(await restoreOne(each, present));
  } catch (error) {
    throw new Refusal(
      `${storageTrouble(error)}, so the file gave back only ${counted(added)} of ${archive.length}. Keep it, and open it again later.`,
    );
  }
  if (added === 0) return 'Every draft in that file is here already.';
  return `${counted(added)} came back. Each is where it was made: under Open in the playground or the workbench, or in its figure.`;
}
