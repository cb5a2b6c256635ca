// Gets a figure that has buffers to its frame, within the time that a build can spare.

import type { SettingProblem } from '../api/protocol.ts';
import type { Settings } from '../element/attributes.ts';
import type { Session } from '../element/engine.ts';
import { Unfinished } from '../element/reading.ts';

const SLICE_SECONDS = 0.25;
/** The pace is judged only after this, since the first frames also compile the passes. */
const TRIAL_SECONDS = 1;
const LONGEST_SECONDS = 300;

/** Leaves the figure with its values, or else says why its frame cannot be had. */
export function reachFrame(session: Session, attributes: Settings): SettingProblem | undefined {
  const name = ['frame', 'time'].find((each) => each in attributes) ?? 'frame';
  const began = performance.now();
  while (session.call('updateValues', { budgetSeconds: SLICE_SECONDS })) {
    const { frame, seek } = session.call('view', {}).frames ?? {};
    const seconds = (performance.now() - began) / 1000;
    if (!seek || seconds < TRIAL_SECONDS || seconds <= LONGEST_SECONDS * seek.progress) continue;
    return {
      name,
      message:
        `frame ${frame} is too far: the build must run every frame before it, which would take ` +
        `over ${LONGEST_SECONDS / 60} minutes; choose an earlier frame or a smaller size`,
    };
  }

  const { frames, stoppage, notices } = session.call('view', {});
  if (!frames?.hasBuffers) return undefined;
  if (stoppage) {
    const { message } = new Unfinished(stoppage);
    return { name, message: `a buffer never finishes in frame ${frames.frame}\n${message}` };
  }
  // The core refuses buffers that are too large, and its one notice says so.
  if (frames.probed === undefined) return { name: 'size', message: notices[0]?.text ?? '' };
  return undefined;
}
