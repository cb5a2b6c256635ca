// Inside an essay the workbench stands for one lesson. Whatever the reader makes there is a version
// of that lesson, and the one that they last had open comes back in its place.

import type { DraftKeeper } from '../store/draft_keeper.ts';
import { WORKBENCH } from '../store/draft_keys.ts';
import { type Draft, listDrafts, markAside } from '../store/drafts.ts';

export const EMBEDDED = self !== top;

export const lessonAddress = (path: string) => `#lesson=${encodeURI(path)}`;
export const lessonAt = (hash: string) => new URLSearchParams(hash.slice(1)).get('lesson');

export class EssayLesson {
  /** Undefined outside an essay. */
  path = EMBEDDED ? (lessonAt(location.hash) ?? undefined) : undefined;

  /** The newest comes first. */
  get versions(): Draft[] {
    return listDrafts(WORKBENCH).filter(({ lesson }) => lesson && lesson === this.path);
  }

  /** The version that opens at an address, if any does. */
  versionAt(hash: string): Draft | undefined {
    if (lessonAt(hash) !== this.path) return undefined;
    return this.versions.find(({ setAside }) => !setAside);
  }

  /** The reader has opened the work that `drafts` keeps. */
  noteOpened(drafts: DraftKeeper): void {
    if (!EMBEDDED) return;
    // Back may bring the frame to a version's own address.
    this.path ??= drafts.lesson;
    if (!drafts.id) drafts.lesson = this.path;
    for (const draft of this.versions) markAside(draft, draft.id !== drafts.id);
  }
}
