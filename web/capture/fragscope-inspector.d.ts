// The script that web/inspector/index.ts is built into.

import type { Frame, nextFrame } from './frame.ts';
import type { Ledger } from './ledger.ts';

/** A press of the button, whose frames are already being watched for. */
export interface Press {
  /** One for each canvas. It grows while the page starts. */
  coming: Map<Ledger, Promise<Frame>>;
  watch: typeof nextFrame;
  /** The page was reloaded, to be captured as it starts. */
  fromStart: boolean;
  /** Aborting it ends the watching. */
  busy: AbortController;
}

export interface Inspector {
  inspect: typeof inspect;
}

/** Waits for the frames, and has the reader pick a pixel. Resolves once they have closed it, and never rejects. */
export function inspect(press: Press): Promise<void>;
