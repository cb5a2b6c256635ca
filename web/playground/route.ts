// The address says what is open: `#draft=ID`, `#example=NAME` or a share link.

import { type Draft, DraftKeeper, findDraft, listDrafts } from '../store/drafts.ts';
import { readLink } from '../store/link.ts';
import { Refusal, type Work } from '../store/work.ts';
import { FIRST_EXAMPLE, loadExamples } from './examples.ts';

export const PLACE = 'playground';

export interface Opened {
  work: Work;
  /** It has a draft only if the work came from one, so nothing else can write over a draft. */
  keeper: DraftKeeper;
  origin: 'Example' | 'From a link' | 'Saved';
  remark?: string;
}

export const draftAddress = (id: string) => `#draft=${id}`;
export const exampleAddress = (name: string) => `#example=${name}`;

function listed(names: string[]): string {
  return names.map((name) => `\`${name}\``).join(', ');
}

async function openDraft(draft: Draft): Promise<Opened> {
  const keeper = new DraftKeeper(PLACE);
  const { work, lost } = await keeper.resume(draft);
  const remark = lost.length > 0 ? `This browser no longer has ${listed(lost)}.` : undefined;
  return { work, keeper, origin: 'Saved', remark };
}

async function openExample(name: string): Promise<Opened> {
  const example = (await loadExamples()).find((each) => each.name === name);
  if (!example) throw new Refusal('There is no such example.');
  return { work: example.work, keeper: new DraftKeeper(PLACE), origin: 'Example' };
}

/** The latest draft, or for a newcomer the first example. */
export function openDefault(): Promise<Opened> {
  const [latest] = listDrafts(PLACE);
  return latest ? openDraft(latest) : openExample(FIRST_EXAMPLE);
}

/** Throws a Refusal if the address names something that will not open. */
export async function openAddress(hash: string): Promise<Opened> {
  if (!hash) return openDefault();
  const fields = new URLSearchParams(hash.slice(1));
  const [id, example] = [fields.get('draft'), fields.get('example')];
  if (example !== null) return openExample(example);
  if (id !== null) {
    const draft = findDraft(PLACE, id);
    if (draft) return openDraft(draft);
    throw new Refusal(
      'That address names a draft that this browser does not have. To send a shader to someone, use Share.',
    );
  }
  const link = await readLink(hash);
  if (!link) throw new Refusal('This link is damaged: it is not one that Share makes.');
  const remark =
    link.leftOut.length > 0
      ? `The link left out ${listed(link.leftOut)}, so the picture is not the sender’s. Drop the file here if you have it.`
      : undefined;
  return { work: link.work, keeper: new DraftKeeper(PLACE), origin: 'From a link', remark };
}
