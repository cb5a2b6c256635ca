// The address says what is open: `#example=NAME`, a draft, a share link or work from the workbench.

import { comeHome, type Found, openDraft, openStored } from '../store/address.ts';
import { DraftKeeper } from '../store/draft_keeper.ts';
import { PLAYGROUND } from '../store/draft_keys.ts';
import { listDrafts } from '../store/drafts.ts';
import { Refusal } from '../store/work.ts';
import { FIRST_EXAMPLE, loadExamples } from './examples.ts';

export interface Opened extends Found {
  /** What to call it while it has no draft. */
  origin?: 'Example' | 'From a link' | 'From the workbench';
}

export const exampleAddress = (name: string) => `#example=${name}`;

async function openExample(name: string): Promise<Opened> {
  const example = (await loadExamples()).find((each) => each.name === name);
  if (!example) throw new Refusal('There is no such example.');
  return { work: example.work, keeper: new DraftKeeper(PLAYGROUND), origin: 'Example' };
}

/** The latest draft, or for a newcomer the first example. */
export function openDefault(): Promise<Opened> {
  const [latest] = listDrafts(PLAYGROUND);
  return latest ? openDraft(latest) : openExample(FIRST_EXAMPLE);
}

/** Throws a Refusal if the address names something that will not open. */
export async function openAddress(hash: string): Promise<Opened> {
  if (!hash) return openDefault();
  const example = new URLSearchParams(hash.slice(1)).get('example');
  if (example !== null) return openExample(example);
  const found = await openStored(PLAYGROUND, hash);
  const home = await comeHome(PLAYGROUND, found);
  if (home && !home.edited) home.keeper.saveView(home.work);
  if (home) return home;
  const remark = found.remark && `${found.remark} Drop the file here if you have it.`;
  return { ...found, origin: found.parcel ? 'From the workbench' : 'From a link', remark };
}
