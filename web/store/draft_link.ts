import { make } from '../element/dom.ts';
import { draftAddress } from './address.ts';
import type { Draft } from './drafts.ts';

export function titleOf({ work }: Draft): string {
  return work.title || 'Untitled';
}

/** A draft in a list of them: its title and when it was saved. */
export function draftLink(draft: Draft): HTMLAnchorElement {
  const href = draftAddress(draft.id);
  const when = new Date(draft.savedAt).toLocaleString([], {
    dateStyle: 'medium',
    timeStyle: 'short',
  });
  const link = make('a', { href }, make('b', {}, titleOf(draft)), make('small', {}, when));
  link.ariaCurrent = location.hash === href ? 'page' : null;
  return link;
}
