// A figure held on one pixel of a frame of a given size. The same position in a frame of another
// size is another pixel, with other values than those that the page states.

import type { ProbeReport } from '../../api/protocol.ts';
import type { FragScope } from '../../element/element.ts';
import type { Reading } from '../../element/reading.ts';
import { agree } from '../marking/departure.ts';

export interface Frame {
  width: number;
  height: number;
}

const POLL_MS = 20;

export function isHeld(figure: FragScope, { width, height }: Frame): boolean {
  const { state } = figure;
  return 'pinned' in state && state.size === `${width} ${height}`;
}

/** Restores `state` in `frame`, and pins `pixel`, or else the state's own. */
export function hold(
  figure: FragScope,
  state: Record<string, string>,
  { width, height }: Frame,
  pixel?: { x: number; y: number },
): void {
  figure.state = { ...state, size: `${width} ${height}` };
  const { x, y } = pixel ?? figure.pixel;
  figure.pin(x, y);
}

/**
 * Lets the size go whenever the figure is unpinned in `frame`. It goes by the figure's state, and
 * not by calls to `hold`, since a draft or Undo Reset can bring a held frame back.
 */
export function releaseOnUnpin(figure: FragScope, frame: Frame): void {
  let wasHeld = false;
  const release = () => {
    const { size, ...state } = figure.state;
    if ('pinned' in state || size !== `${frame.width} ${frame.height}`) return;
    const authors = figure.getAttribute('size');
    figure.state = authors ? { ...state, size: authors } : state;
  };
  figure.addEventListener('probe', ({ detail: { pinned } }) => {
    // The figure is in the middle of showing its values.
    if (wasHeld && !pinned) queueMicrotask(release);
    wasHeld = pinned && isHeld(figure, frame);
  });
}

/**
 * What the figure shows for `name`, once that is a value of `run`: a heavy shader keeps its old
 * values for some frames. Null if it shows none by `deadline`, on the clock of `performance.now`.
 */
export async function shownValue(
  figure: FragScope,
  run: ProbeReport,
  { name, line }: { name: string; line?: number },
  deadline: number,
): Promise<Reading | null> {
  const values = run.steps
    .filter((step) => line === undefined || step.line === line)
    .flatMap((step) =>
      step.name === name ? [step.value] : step.target === name ? [step.written] : [],
    );
  for (;;) {
    const reading = figure.read(name, line);
    // No step writes an input or a uniform.
    if (values.length === 0) return reading;
    if (reading && values.some((value) => agree(value, reading.value))) return reading;
    if (performance.now() > deadline) return null;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
