// The Check button of each exercise.

import type { Bundle } from '../../element/bundle.ts';
import type { FragScope } from '../../element/element.ts';
import type { Unfinished } from '../../element/reading.ts';
import { type Check, compare } from '../difference.ts';
import { tellingPixel } from '../marking/telling_pixel.ts';
import { record } from './answer_store.ts';
import { find } from './find.ts';
import { explain, type WrongPixel } from './finding.ts';
import { isHeld, releaseOnUnpin } from './held_frame.ts';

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
    return { outcome: 'failed', message: `Line ${error.line} has an error: ${error.message}.` };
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
  const at = tellingPixel(pixels, rgba, target, check);
  const colourIn = (picture: Uint8Array) => [...picture.subarray(4 * at, 4 * at + 3)];
  return {
    outcome: 'failed',
    message: `Not yet: ${count} of ${all} pixels differ. They are marked in pink.`,
    wrong: {
      x: at % width,
      y: height - 1 - Math.floor(at / width),
      drawn: colourIn(rgba),
      target: colourIn(target),
    },
  };
}

function excuse({ line, reason, message }: Error & Partial<Unfinished>): Verdict {
  const cause = line ? `it stopped at line ${line}, and ${reason}` : message;
  return { outcome: 'failed', message: `It could not be checked: ${cause}.` };
}

function keep(id: string, { main, files }: Bundle, passed: boolean): void {
  const { [main]: source = '', ...includes } = files;
  record(id, { kind: 'exercise', passed, savedAt: Date.now(), source, includes });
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
  let running: AbortController | undefined;
  releaseOnUnpin(figure, check);
  figure.addEventListener('sourcechange', () => {
    // Before the first check, and while one waits for the figure to load, nothing is outdated.
    if (!running) return;
    running.abort();
    tell({ outcome: 'stale', message: 'The code has changed. Check it again.' });
  });
  find(exercise, 'button.check').addEventListener('click', async () => {
    tell({ outcome: 'checking', message: 'Checking…' });
    await figure.ready;
    running?.abort();
    const { signal } = (running = new AbortController());
    tell({ outcome: 'checking', message: 'Checking…' });
    const { bundle } = figure;
    const verdict = await judge(exercise, check, signal).catch(excuse);
    if (signal.aborted) return;
    const passed = verdict.outcome === 'passed';
    if (bundle) keep(exercise.dataset.task ?? '', bundle, passed);
    tell(verdict);
    if (passed && isHeld(figure, check)) figure.unpin();
    if (!verdict.wrong) return;
    const words = await explain(figure, check, verdict.wrong, exercise.dataset.solution, signal);
    if (signal.aborted) return;
    finding.replaceChildren(...words);
    // It is often just under the screen's edge. A reader who has scrolled away is left there.
    const { top, bottom } = judging.getBoundingClientRect();
    if (top > 0 && bottom < innerHeight + judging.offsetHeight / 2) {
      finding.scrollIntoView({ block: 'nearest' });
    }
  });
}

export function setUpExercises(): void {
  document.querySelectorAll<HTMLElement>('.exercise').forEach(setUp);
}
