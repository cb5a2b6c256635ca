// For the listing and the editor, which both lead from names to their definitions.

import type { LinkedName } from '../api/protocol.ts';

/** Where a word comes for the `nth` time in a line, counting from 0. */
export function placeOfName(text: string, name: string, nth: number): number | undefined {
  return [...text.matchAll(/\w+/g)].filter(([word]) => word === name)[nth]?.index;
}

/** "line 12", or the name of its file. */
export function whereIs({ file, line }: LinkedName, inSameFile: boolean): string {
  return inSameFile ? `line ${line}` : file;
}
