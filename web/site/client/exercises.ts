// The Check button of each exercise.

import type { FragScope } from '../../element/element.ts';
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

async function judge(exercise: HTMLElement): Promise<[outcome: string, message: string]> {
  const check = JSON.parse(exercise.dataset.check ?? '') as Check;
  const figure = find<FragScope>(exercise, 'frag-scope');
  const canvas = find<HTMLCanvasElement>(exercise, 'canvas');
  canvas.getContext('2d')?.clearRect(0, 0, canvas.width, canvas.height);
  await figure.ready;
  const error = figure.diagnostics.find(({ severity }) => severity === 'error');
  if (error) return ['failed', `Line ${error.line} has an error: ${error.message}.`];

  // Raw bytes, since some browsers add noise to pixels that are read back from a canvas.
  const response = await fetch(exercise.dataset.target ?? '');
  if (!response.ok) throw new Error(`the target did not load (${response.status})`);
  const target = new Uint8Array(await response.arrayBuffer());
  const { rgba } = await figure.render(check.width, check.height);
  const { pixels, passed } = compare(rgba, target, check);
  paint(canvas, rgba, passed ? [] : pixels);
  if (passed) return ['passed', 'That matches the target.'];
  const [wrong, all] = [pixels.length, check.width * check.height].map((n) =>
    n.toLocaleString('en'),
  );
  return ['failed', `Not yet: ${wrong} of ${all} pixels differ. They are marked in pink.`];
}

export function setUpExercises(): void {
  for (const exercise of document.querySelectorAll<HTMLElement>('.exercise')) {
    const tell = (outcome: string, message: string) => {
      exercise.dataset.outcome = outcome;
      find(exercise, '.verdict').textContent = message;
    };
    let edits = 0;
    find(exercise, 'frag-scope').addEventListener('sourcechange', () => {
      edits++;
      if (exercise.dataset.outcome) tell('stale', 'The code has changed. Check it again.');
    });
    find(exercise, 'button.check').addEventListener('click', async () => {
      tell('checking', 'Checking…');
      // The first load is no edit.
      await find<FragScope>(exercise, 'frag-scope').ready;
      const checked = edits;
      const verdict = await judge(exercise).catch(
        (error: Error) => ['failed', `It could not be checked: ${error.message}.`] as const,
      );
      if (checked === edits) tell(verdict[0], verdict[1]);
    });
  }
}
