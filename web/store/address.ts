// What a tool's address says is open: `#draft=ID` or a share link.

import { type Draft, DraftKeeper, findDraft } from './drafts.ts';
import { linkTo, readLink } from './link.ts';
import { Refusal, type Work } from './work.ts';

/** Browsers take addresses of about 2 MB, and Base64 adds a third. */
const HANDED_IMAGE_BYTES = 1024 * 1024;

export interface Found {
  work: Work;
  /** It has a draft only if the work came from one, so nothing else can write over a draft. */
  keeper: DraftKeeper;
  /** What is missing from it, as a sentence. */
  remark?: string;
}

export const draftAddress = (id: string) => `#draft=${id}`;

/** A link that stays in this browser, and so has room for larger images than one to share. */
export async function handOver(page: URL | string, work: Work): Promise<string> {
  return (await linkTo(page, work, HANDED_IMAGE_BYTES)).url;
}

function listed(names: string[]): string {
  return names.map((name) => `\`${name}\``).join(', ');
}

export async function openDraft(place: string, draft: Draft): Promise<Found> {
  const keeper = new DraftKeeper(place);
  const { work, lost } = await keeper.resume(draft);
  const remark = lost.length > 0 ? `This browser no longer has ${listed(lost)}.` : undefined;
  return { work, keeper, remark };
}

/** Throws a Refusal if the address names nothing that will open. */
export async function openStored(place: string, hash: string): Promise<Found> {
  const id = new URLSearchParams(hash.slice(1)).get('draft');
  if (id !== null) {
    const draft = findDraft(place, id);
    if (draft) return openDraft(place, draft);
    throw new Refusal(
      'That address names a draft that this browser does not have. To send a shader to someone, use Share.',
    );
  }
  const link = await readLink(hash);
  if (!link) throw new Refusal('This link is damaged: it is not one that Share makes.');
  const remark =
    link.leftOut.length > 0
      ? `The link left out ${listed(link.leftOut)}, so the picture is not the sender’s.`
      : undefined;
  return { work: link.work, keeper: new DraftKeeper(place), remark };
}
