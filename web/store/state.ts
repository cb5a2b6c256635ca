// The three parts of a figure's `state`: what the reader made, how they are looking at it, and
// what moves by itself.

import { FEEDING_SETTINGS } from '../api/protocol.ts';
import { handInputOf } from './recording.ts';
import type { State } from './work.ts';

/** These feed the shader too, but they follow the clock. */
const CLOCKED = ['time', 'frame', 'date'];
/** To change one is an edit: they decide the picture as the code does, or the reader wrote them. */
const EDITED: string[] = [...FEEDING_SETTINGS.filter((name) => !CLOCKED.includes(name)), 'watch'];

function only(state: State, keep: (name: string) => boolean): State {
  return Object.fromEntries(Object.entries(state).filter(([name]) => keep(name)));
}

/** The edited settings, with each uniform apart as `uniforms NAME`, and the reader's `input`. */
export function editsOf(state: State): State {
  const { uniforms, input, ...edits } = only(state, (name) => EDITED.includes(name));
  const byHand = input && handInputOf(state);
  if (byHand) edits.input = byHand;
  for (const assignment of uniforms?.split(';') ?? []) {
    const [name = '', value = ''] = assignment.split('=');
    edits[`uniforms ${name.trim()}`] = value.trim();
  }
  return edits;
}

/** What the reader chose to look at. A running clock and a passing pointer are no choice. */
export function viewOf(state: State): State {
  const drifting = ['frame', 'date'];
  if (!('paused' in state)) drifting.push('time');
  if (!('pinned' in state)) drifting.push('pixel');
  return only(state, (name) => !EDITED.includes(name) && !drifting.includes(name));
}

function combined(named: State, names: string[], rest: State): State {
  return {
    ...only(rest, (name) => !names.includes(name)),
    ...only(named, (name) => names.includes(name)),
  };
}

/** `state` with the frame's size that `other` fixes, or with none. */
export function withSizeOf(state: State, other: State): State {
  return combined(other, ['size'], state);
}

/** `state` with the recorded input of `other`, and at its moment. */
export function withRecordOf(state: State, other: State): State {
  return combined(other, ['input', 'time', 'frame'], state);
}

/** The edits of `state`, looked at as `other` looks at its own. */
export function withViewOf(state: State, other: State): State {
  return combined(state, EDITED, other);
}
