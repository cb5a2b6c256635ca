// The address says what is open: `#example=NAME`, a draft or a share link.

import { type Found, openDraft, openStored } from '../store/address.ts';
import { DraftKeeper, listDrafts } from '../store/drafts.ts';
import { Refusal } from '../store/work.ts';
import { FIRST_EXAMPLE, loadExamples } from './examples.ts';

export const PLACE = 'playground';

export interface Opened extends Found {
  origin: 'Example' | 'From a link' | 'Saved';
}

export const exampleAddress = (name: string) => `#example=${name}`;

async function openExample(name: string): Promise<Opened> {
  const example = (await loadExamples()).find((each) => each.name === name);
  if (!example) throw new Refusal('There is no such example.');
  return { work: example.work, keeper: new DraftKeeper(PLACE), origin: 'Example' };
}

/** The latest draft, or for a newcomer the first example. */
export async function openDefault(): Promise<Opened> {
  const [latest] = listDrafts(PLACE);
  return latest
    ? { ...(await openDraft(PLACE, latest)), origin: 'Saved' }
    : openExample(FIRST_EXAMPLE);
}

/** Throws a Refusal if the address names something that will not open. */
export async function openAddress(hash: string): Promise<Opened> {
  if (!hash) return openDefault();
  const example = new URLSearchParams(hash.slice(1)).get('example');
  if (example !== null) return openExample(example);
  const found = await openStored(PLACE, hash);
  if (found.keeper.id) return { ...found, origin: 'Saved' };
  const remark = found.remark && `${found.remark} Drop the file here if you have it.`;
  return { ...found, origin: 'From a link', remark };
}
