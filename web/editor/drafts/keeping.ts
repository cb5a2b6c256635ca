// What the reader is told, and offered, where the browser has not promised to keep their drafts.

import { makeArchive } from '../../store/archive.ts';
import { askToKeepDrafts } from '../../store/persistence.ts';
import { download } from '../exports/files.ts';
import type { Messages } from '../messages.ts';

export const NOT_PROMISED = 'This browser may clear your drafts, as Safari does after a week away.';
export const DOWNLOAD_ALL = 'Download all drafts';

/** In storage, so that a reader who has heard is not told at every visit. */
const HEARD = 'fragscope-heard-of-clearing';

/** It is about all drafts, so one figure says it for the whole page. */
let teller: Messages | undefined;

/** A sentence about what is left out of a download, if anything is. */
export function lackOf(leftOut: string[]): string | undefined {
  if (leftOut.length === 0) return undefined;
  return `The file lacks what this browser could not read: ${leftOut.join(', ')}.`;
}

/** Returns a sentence if the file lacks something. */
export async function downloadAllDrafts(): Promise<string | undefined> {
  const { file, leftOut } = await makeArchive();
  download('fragscope-drafts.json', file);
  return lackOf(leftOut);
}

/** Call it once a draft has been stored. */
export function offerToKeep(messages: Messages): void {
  const heard = () => {
    messages.clear('keeping');
    try {
      localStorage.setItem(HEARD, '1');
    } catch {
      // Then they are told again.
    }
  };
  const downloadAll = async () => {
    const lack = await downloadAllDrafts();
    heard();
    if (lack) messages.show('opening', lack);
  };
  askToKeepDrafts((granted) => {
    if (granted || localStorage.getItem(HEARD)) return messages.clear('keeping');
    if (teller !== messages && teller?.element.isConnected) return;
    teller = messages;
    messages.suggest('keeping', NOT_PROMISED, [DOWNLOAD_ALL, () => void downloadAll()], heard);
  });
}
