// From a press of the button until there are frames to pick from.

import type { Press } from '../capture/fragscope-inspector.js';
import { type Frame, FROM_START } from '../capture/frame.ts';
import { button, make } from '../element/dom.ts';

/** A page that draws at every animation frame has done so by then. */
const PATIENCE_MS = 400;
/** For another canvas to draw, once one has. */
const STRAGGLER_MS = 50;
/** After a reload, the frame is the last before such a lull, or else the one after the time. */
const LULL_MS = 1500;
const LONGEST_START_MS = 4000;

const after = (ms: number) => new Promise<undefined>((resolve) => setTimeout(resolve, ms));

function reload(): void {
  sessionStorage.setItem(FROM_START, '1');
  location.reload();
}

/** The last frame that a page draws as it starts, by when its images have come. */
async function settled(frame: Frame, { watch }: Press): Promise<Frame> {
  for (const end = performance.now() + LONGEST_START_MS; performance.now() < end;) {
    const next = await Promise.race([watch(frame.ledger), after(LULL_MS)]);
    if (!next) break;
    frame = next;
  }
  return frame;
}

async function arrive(press: Press): Promise<Frame[]> {
  const { coming, fromStart } = press;
  if (coming.length === 0)
    throw new Error(
      'No canvas on show has a WebGL context that was made after the capture script ran.',
    );
  const first = await Promise.race(coming);
  if (fromStart) return [await settled(first, press)];
  const late = after(STRAGGLER_MS);
  const frames = await Promise.all(coming.map((frame) => Promise.race([frame, late])));
  return frames.flatMap((frame) => frame ?? []);
}

/** Keeps the reader told in `parent`, and leaves the page to them. None if there is no frame. */
export async function framesOf(press: Press, parent: ParentNode): Promise<Frame[] | undefined> {
  const status = make('p', { class: 'hint', role: 'status' });
  parent.append(status);
  let dismiss = () => {};
  const dismissed = new Promise<undefined>((resolve) => (dismiss = () => resolve(undefined)));
  const say = (text: string, last: string, ...others: HTMLElement[]) =>
    status.replaceChildren(make('span', {}, text), ...others, button('', dismiss, last));
  say(press.fromStart ? 'Capturing the page as it starts…' : 'Capturing…', 'Cancel');
  const advise = () =>
    say(
      'Waiting for the page to draw. Do what makes it draw, or capture it as it loads.',
      'Cancel',
      button('Reload the page, and capture it as it starts', reload, 'Reload'),
    );
  const advice = press.fromStart ? undefined : setTimeout(advise, PATIENCE_MS);
  const arriving = arrive(press).catch((error: Error) => {
    clearTimeout(advice);
    press.busy.abort();
    say(error.message, 'Close');
    return dismissed;
  });
  const frames = await Promise.race([arriving, dismissed]);
  press.busy.abort();
  status.remove();
  return frames;
}
