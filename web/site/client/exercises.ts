// The Check button of each exercise.

import type { Bundle } from '../../element/bundle.ts';
import type { FragScope } from '../../element/element.ts';
import type { Unfinished } from '../../element/reading.ts';
import { type Check, type CheckedFrames, compare } from '../difference.ts';
import { type WrongPixel, wrongPixel } from '../marking/telling_pixel.ts';
import { record } from './answer_store.ts';
import { placeOfError } from './error_place.ts';
import { find } from './find.ts';
import { checkedState, explain } from './finding.ts';
import { isHeld, releaseOnUnpin } from './held_frame.ts';
import { runAgain } from './run_again.ts';

const MARK = [255, 64, 160, 255];

interface Verdict {
  outcome: 'checking' | 'stale' | 'passed' | 'failed';
  message: string;
  wrong?: WrongPixel;
}

/** The reader's picture, with its wrong pixels marked and, if there are any, the rest dimmed. */
function paint(canvas: HTMLCanvasElement, rgba: ArrayLike<number>, wrong: number[]): void {
  const image = new ImageData(canvas.width, canvas.height);
  image.data.set(rgba);
  if (wrong.length > 0)
    image.data.set(image.data.map((value, at) => (at % 4 < 3 ? value / 3 : value)));
  for (const pixel of wrong) image.data.set(MARK, 4 * pixel);
  canvas.getContext('2d')?.putImageData(image, 0, 0);
}

async function judge(exercise: HTMLElement, check: Check, signal: AbortSignal): Promise<Verdict> {
  const { width, height } = check;
  const figure = find<FragScope>(exercise, 'frag-scope');
  const canvas = find<HTMLCanvasElement>(exercise, 'canvas');
  canvas.getContext('2d')?.clearRect(0, 0, canvas.width, canvas.height);
  if (!figure.bundle) throw new Error('the figure has not loaded');
  const error = figure.diagnostics.find(({ severity }) => severity === 'error');
  if (error) {
    const place = placeOfError(figure, error).replace('l', 'L');
    return { outcome: 'failed', message: `${place} has an error: ${error.message}.` };
  }

  // Raw bytes, since some browsers add noise to pixels that are read back from a canvas.
  const response = await fetch(exercise.dataset.target ?? '', { signal });
  if (!response.ok) throw new Error(`the target did not load (${response.status})`);
  const target = new Uint8Array(await response.arrayBuffer());
  const { rgba } = await figure.render(width, height, { signal });
  const { pixels, passed } = compare(rgba, target, check);
  paint(canvas, rgba, passed ? [] : pixels);
  if (passed) return { outcome: 'passed', message: 'That matches the target.' };

  const [count, all] = [pixels.length, width * height].map((n) => n.toLocaleString('en'));
  return {
    outcome: 'failed',
    message: `Not yet: ${count} of ${all} pixels differ. They are marked in pink.`,
    wrong: wrongPixel(pixels, rgba, target, check),
  };
}

function excuse(
  figure: FragScope,
  { file, line, reason, message }: Error & Partial<Unfinished>,
): Verdict {
  const cause = line
    ? `it stopped at ${placeOfError(figure, { file, line })}, and ${reason}`
    : message;
  return { outcome: 'failed', message: `It could not be checked: ${cause}.` };
}

function keep(id: string, { main, files }: Bundle, passed: boolean): void {
  const { [main]: source = '', ...includes } = files;
  record(id, { kind: 'exercise', passed, savedAt: Date.now(), source, includes });
}

/**
 * An edit would keep the buffers that the old text drew, and the picture would then not be the one
 * that is checked. Going no further than the checked frame keeps each edit quick. The frame of a
 * `fault` was not the reader's choice, and may be too early to show what their edit does.
 */
function runAgainOnEdits(
  figure: FragScope,
  { last }: CheckedFrames,
  fault: { frame?: number },
): void {
  let hasLoaded = false;
  figure.addEventListener('sourcechange', ({ detail: { diagnostics } }) => {
    const compiles = diagnostics.every(({ severity }) => severity !== 'error');
    if (hasLoaded && compiles) {
      const frame = figure.frame === fault.frame ? last : Math.min(figure.frame, last);
      fault.frame = undefined;
      runAgain(figure, { frame: `${frame}` });
    }
    hasLoaded = true;
  });
}

function setUp(exercise: HTMLElement): void {
  const check = JSON.parse(exercise.dataset.check ?? '') as Check;
  const figure = find<FragScope>(exercise, 'frag-scope');
  const [judging, finding] = [find(exercise, '.judging'), find(exercise, '.finding')];
  const tell = ({ outcome, message, wrong }: Verdict) => {
    exercise.dataset.outcome = outcome;
    find(exercise, '.verdict').textContent = message;
    finding.replaceChildren();
    judging.classList.toggle('ringed', !!wrong);
    if (!wrong) return;
    judging.style.setProperty('--ring-x', `${(wrong.x + 0.5) / check.width}`);
    judging.style.setProperty('--ring-y', `${(wrong.y + 0.5) / check.height}`);
  };
  const frames = JSON.parse(exercise.dataset.frames ?? 'null') as CheckedFrames | null;
  const fault: { frame?: number } = {};
  // One with buffers always has the check's size.
  if (frames) runAgainOnEdits(figure, frames, fault);
  else releaseOnUnpin(figure, check);
  let running: AbortController | undefined;
  figure.addEventListener('sourcechange', () => {
    // Before the first check, and while one waits for the figure to load, nothing is outdated.
    if (!running) return;
    running.abort();
    tell({ outcome: 'stale', message: 'The code has changed. Check it again.' });
  });
  /** It is often just under the screen's edge. A reader who has scrolled away is left there. */
  const bringIntoSight = (words: HTMLElement, isFromCode: boolean) => {
    const { top, bottom } = judging.getBoundingClientRect();
    const reach = isFromCode ? figure.offsetHeight : judging.offsetHeight / 2;
    if (top > 0 && bottom < innerHeight + reach) words.scrollIntoView({ block: 'nearest' });
  };
  const checkAnswer = async (isFromCode: boolean) => {
    tell({ outcome: 'checking', message: 'Checking…' });
    await figure.ready;
    running?.abort();
    const { signal } = (running = new AbortController());
    tell({ outcome: 'checking', message: 'Checking…' });
    const { bundle } = figure;
    const verdict = await judge(exercise, check, signal).catch((error) => excuse(figure, error));
    if (signal.aborted) return;
    const passed = verdict.outcome === 'passed';
    if (bundle) keep(exercise.dataset.task ?? '', bundle, passed);
    tell(verdict);
    if (!verdict.wrong) bringIntoSight(find(exercise, '.verdict'), isFromCode);
    if (passed && isHeld(figure, check)) figure.unpin();
    // The figure may have been left at the frame of an earlier fault.
    if (passed && frames)
      figure.state = { ...checkedState(figure), pixel: figure.state.pixel ?? '', paused: '' };
    if (!verdict.wrong) return;
    const aids = { solutionUrl: exercise.dataset.solution, frames: frames ?? undefined };
    const { words, frame } = await explain(figure, check, verdict.wrong, aids, signal);
    if (signal.aborted) return;
    fault.frame = frame;
    judging.classList.toggle('ringed', frame === undefined);
    finding.replaceChildren(...words);
    bringIntoSight(finding, isFromCode);
  };
  find(exercise, 'button.check').addEventListener('click', () => void checkAnswer(false));
  // From the code, the button is a dozen presses of Tab away.
  figure.addEventListener('keydown', ({ key, ctrlKey, metaKey }) => {
    if (key === 'Enter' && (ctrlKey || metaKey)) void checkAnswer(true);
  });
}

export function setUpExercises(): void {
  document.querySelectorAll<HTMLElement>('.exercise').forEach(setUp);
}
