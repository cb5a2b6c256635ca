// What storing a state needs to know of its `input`, the record that docs/passes.md describes.

import { FRAMES_PER_SECOND } from '../api/clock.ts';
import type { State } from './work.ts';

/** `12 move 60 34` has a frame, and a heading such as `size 96 64` has none. */
interface Entry {
  frame?: number;
  verb: string;
  /** The uniform, the key, or the first number. */
  subject: string;
  /** Without the frame. */
  event: string;
}

function entriesOf({ input = '' }: State): Entry[] {
  return input.split(';').flatMap((text) => {
    const [, frame, event = '', verb = '', subject = ''] =
      /^(?:(\d+)\s+)?((\S+)\s*(\S*).*)$/s.exec(text.trim()) ?? [];
    return event ? { frame: frame ? +frame : undefined, verb, subject, event } : [];
  });
}

const textOf = (entries: Entry[]) =>
  entries.map(({ frame, event }) => (frame === undefined ? event : `${frame} ${event}`)).join('; ');

const isOfUniform = ({ verb }: Entry) => verb === 'set' || verb === 'unset';
const isOfHand = (entry: Entry) => entry.frame !== undefined && !isOfUniform(entry);

/** What the reader did with the mouse and the keys. The rest of a record can change by itself. */
export const handInputOf = (state: State) => textOf(entriesOf(state).filter(isOfHand));

/** Whether the mouse has been pressed on a shader with buffers, which may have kept its marks. */
export function holdsDrawing({ input = '' }: State): boolean {
  return input.startsWith('size ') && /\d down /.test(input);
}

/**
 * The state to open later. Getting to a frame means running all those before it, so a simulation
 * that is playing opens just after the reader's last stroke or key, and with none at frame 0.
 */
export function resumable(state: State): State {
  if (!state.input || 'paused' in state) return state;
  const entries = entriesOf(state);
  const last = entries.findLast(isOfHand)?.frame;
  const resumed: State = { ...state, time: '0' };
  delete resumed.frame;
  delete resumed.input;
  if (last === undefined) return resumed;

  const opening = last + 1;
  const kept = entries
    .filter(({ frame = 0 }) => frame < opening)
    .map((entry) =>
      entry.verb === 'edited' && +entry.subject > opening
        ? { ...entry, event: `edited ${opening}` }
        : entry,
    );
  // A slider that was moved since then opens where it was left.
  const later = entries.filter(({ frame = 0 }) => frame >= opening);
  const slid = new Map(later.map((entry) => [entry.subject, { ...entry, frame: opening }]));
  return {
    ...resumed,
    time: `${opening / FRAMES_PER_SECOND}`,
    input: textOf([...kept, ...slid.values()]),
  };
}
