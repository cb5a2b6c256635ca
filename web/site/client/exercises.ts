// The Check button of each exercise.

import type { FragScope } from '../../element/element.ts';
import type { Unfinished } from '../../element/reading.ts';
import { type Check, compare } from '../difference.ts';

const MARK = [255, 64, 160, 255];

function find<Found extends Element>(exercise: Element, selector: string): Found {
  const found = exercise.querySelector<Found>(selector);
  if (!found) throw new Error(`an exercise lacks ${selector}`);
  return found;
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

type Verdict = [outcome: string, message: string];

async function judge(exercise: HTMLElement, signal: AbortSignal): Promise<Verdict> {
  const check = JSON.parse(exercise.dataset.check ?? '') as Check;
  const figure = find<FragScope>(exercise, 'frag-scope');
  const canvas = find<HTMLCanvasElement>(exercise, 'canvas');
  canvas.getContext('2d')?.clearRect(0, 0, canvas.width, canvas.height);
  if (!figure.bundle) throw new Error('the figure has not loaded');
  const error = figure.diagnostics.find(({ severity }) => severity === 'error');
  if (error) return ['failed', `Line ${error.line} has an error: ${error.message}.`];

  // Raw bytes, since some browsers add noise to pixels that are read back from a canvas.
  const response = await fetch(exercise.dataset.target ?? '', { signal });
  if (!response.ok) throw new Error(`the target did not load (${response.status})`);
  const target = new Uint8Array(await response.arrayBuffer());
  const { rgba } = await figure.render(check.width, check.height, { signal });
  const { pixels, passed } = compare(rgba, target, check);
  paint(canvas, rgba, passed ? [] : pixels);
  if (passed) return ['passed', 'That matches the target.'];
  const [wrong, all] = [pixels.length, check.width * check.height].map((n) =>
    n.toLocaleString('en'),
  );
  return ['failed', `Not yet: ${wrong} of ${all} pixels differ. They are marked in pink.`];
}

function excuse({ line, reason, message }: Error & Partial<Unfinished>): Verdict {
  const cause = line ? `it stopped at line ${line}, and ${reason}` : message;
  return ['failed', `It could not be checked: ${cause}.`];
}

export function setUpExercises(): void {
  for (const exercise of document.querySelectorAll<HTMLElement>('.exercise')) {
    const tell = (outcome: string, message: string) => {
      exercise.dataset.outcome = outcome;
      find(exercise, '.verdict').textContent = message;
    };
    const figure = find<FragScope>(exercise, 'frag-scope');
    let running: AbortController | undefined;
    figure.addEventListener('sourcechange', () => {
      // Before the first check, and while one waits for the figure to load, nothing is outdated.
      if (!running) return;
      running.abort();
      tell('stale', 'The code has changed. Check it again.');
    });
    find(exercise, 'button.check').addEventListener('click', async () => {
      tell('checking', 'Checking…');
      await figure.ready;
      running?.abort();
      const { signal } = (running = new AbortController());
      tell('checking', 'Checking…');
      const verdict = await judge(exercise, signal).catch(excuse);
      if (!signal.aborted) tell(...verdict);
    });
  }
}
