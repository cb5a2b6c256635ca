// From a press of the button until there are frames to pick from.

import type { Press } from '../capture/fragscope-inspector.js';
import { type Frame, FROM_START } from '../capture/frame.ts';
import { isOnShow, type Ledger } from '../capture/ledger.ts';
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
async function settled(frame: Frame, { watch, busy }: Press): Promise<Frame> {
  for (const end = performance.now() + LONGEST_START_MS; performance.now() < end;) {
    const next = await Promise.race([watch(frame.ledger, busy.signal), after(LULL_MS)]);
    if (!next) break;
    frame = next;
  }
  return frame;
}

/** Waits until some canvas has drawn, and all that have are settled. */
async function framesOfStart(press: Press): Promise<Frame[]> {
  const heard = new Set<Ledger>();
  const settling: Promise<Frame | undefined>[] = [];
  let failure: Error | undefined;
  for (let waitedFor = 0; !press.busy.signal.aborted; await after(STRAGGLER_MS)) {
    for (const [ledger, coming] of press.coming) {
      if (heard.has(ledger)) continue;
      heard.add(ledger);
      // An engine may first make a context only to see what it can do, and then lose it.
      const fail = (error: Error) => void (ledger.gl.isContextLost() || (failure ??= error));
      coming.then((frame) => settling.push(settled(frame, press).catch(fail)), fail);
    }
    const all = await Promise.all(settling);
    const frames = all.flatMap((frame) => (frame && isOnShow(frame.ledger) ? frame : []));
    if (failure) throw failure;
    if (frames.length > 0 && settling.length === waitedFor) return frames;
    waitedFor = settling.length;
  }
  return [];
}

async function arrive(press: Press): Promise<Frame[]> {
  if (press.fromStart) return framesOfStart(press);
  const coming = [...press.coming.values()];
  if (coming.length === 0)
    throw new Error(
      'No canvas on show has a WebGL context that was made after the capture script ran.',
    );
  await Promise.race(coming);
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
