// What a tool's address says is open: `#draft=ID`, `#handed=KEY` or a share link.

import { DraftKeeper } from './draft_keeper.ts';
import { PLAYGROUND, WORKBENCH } from './draft_keys.ts';
import { type Draft, findDraft } from './drafts.ts';
import { type Parcel, readParcel } from './handover.ts';
import { readLink } from './link.ts';
import { withSizeOf, withViewOf } from './state.ts';
import { Refusal, sameTexts, type Work } from './work.ts';

export interface Found {
  work: Work;
  /** It has a draft only if the work came from one, so nothing else can write over a draft. */
  keeper: DraftKeeper;
  /** What is missing from a link, as a sentence. */
  remark?: string;
  /** What it came in, if it was handed over. */
  parcel?: Parcel;
  /** It comes with edits, to be saved at once. */
  edited?: boolean;
}

export const draftAddress = (id: string) => `#draft=${id}`;

export function listed(names: string[]): string {
  return names.map((name) => `\`${name}\``).join(', ');
}

export async function openDraft(draft: Draft, revision?: string): Promise<Found> {
  const keeper = new DraftKeeper(draft.place);
  return { work: await keeper.resume(draft, revision), keeper };
}

/** The draft of `place` that handed work has come back to, if there is one. */
export function homeIn(place: string, { parcel }: Found): Draft | null {
  return parcel?.home?.place === place ? findDraft(place, parcel.home.id) : null;
}

/** That draft as it is now, which may be later than the handing over, seen from the handed view. */
export async function comeHome(place: string, found: Found): Promise<Found | null> {
  const { work: handed, parcel } = found;
  const draft = homeIn(place, found);
  if (!draft) return null;
  if (parcel?.home?.edited)
    return { ...(await openDraft(draft, parcel.home.revision)), work: handed, edited: true };
  const { work, keeper } = await openDraft(draft);
  if (!sameTexts(work.files, handed.files)) return { work, keeper };
  // The handed values are the draft's too, but for what the clock has done to them.
  const state =
    draft.revision === parcel?.home?.revision
      ? withSizeOf(handed.state, work.state)
      : withViewOf(work.state, handed.state);
  return { work: { ...work, state }, keeper };
}

/** Throws a Refusal if the address names nothing that will open. */
export async function openStored(place: string, hash: string): Promise<Found> {
  const named = new URLSearchParams(hash.slice(1));
  const [id, handed] = [named.get('draft'), named.get('handed')];
  if (id !== null) {
    const draft = findDraft(PLAYGROUND, id) ?? findDraft(WORKBENCH, id);
    if (draft) return openDraft(draft);
    throw new Refusal(
      'That address names a draft that this browser does not have. To send a shader to someone, use Share.',
    );
  }
  const keeper = new DraftKeeper(place);
  if (handed !== null) {
    const parcel = await readParcel(handed);
    return { work: parcel.work, keeper, parcel };
  }
  const link = await readLink(hash);
  if (!link) throw new Refusal('This link is damaged: it is not one that Share makes.');
  const remark =
    link.leftOut.length > 0
      ? `The link left out ${listed(link.leftOut)}, so the picture is not the sender’s.`
      : undefined;
  return { work: link.work, keeper, remark };
}
