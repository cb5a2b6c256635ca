// The script that web/inspector/index.ts is built into.

import type { Frame } from './frame.ts';

export interface Inspector {
  inspect: typeof inspect;
}

/** Has the reader pick a pixel of one of these, and shows it. Resolves once they have closed it. */
export function inspect(frames: Frame[]): Promise<void>;
