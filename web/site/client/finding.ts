// After a failed check: takes the figure to a pixel that differs, and says what is wrong there.

import { FEEDING_SETTINGS, type ProbeReport } from '../../api/protocol.ts';
import { make } from '../../element/dom.ts';
import type { FragScope } from '../../element/element.ts';
import type { Check } from '../difference.ts';
import { agree, departures } from '../marking/departure.ts';
import { liveText } from '../reference.ts';
import { hold, shownValue } from './held_frame.ts';
import { showTogether } from './sight.ts';

/** A pixel of the check's frame, from the bottom left, and its colours as bytes. */
export interface WrongPixel {
  x: number;
  y: number;
  drawn: number[];
  target: number[];
}

type Words = (Node | string)[];

/** For the solution to load and both figures to show their values. Then the colours must do. */
const PATIENCE_MS = 10_000;

/** Those of `names` that the author set. */
function startingState(figure: FragScope, names: string[]): Record<string, string> {
  const set = names.filter((name) => figure.hasAttribute(name));
  return Object.fromEntries(set.map((name) => [name, figure.getAttribute(name) ?? '']));
}

function goTo(figure: FragScope, check: Check, pixel: WrongPixel): void {
  const state = startingState(figure, [...FEEDING_SETTINGS, 'map', 'range']);
  // Pinning pauses a running clock, and unpinning then starts it again.
  hold(figure, figure.playing ? state : { ...state, paused: '' }, check, pixel);
}

function ownSteps(figure: FragScope, run: ProbeReport) {
  return run.steps.filter(({ file }) => file === figure.bundle?.main);
}

function value(text: string): HTMLElement {
  return make('span', { class: 'value' }, text);
}

/** The first variable that departs, with the values that the two figures show for it. */
async function firstDeparture(figure: FragScope, solution: FragScope, { x, y }: WrongPixel) {
  const deadline = performance.now() + PATIENCE_MS;
  const [run, solutionRun] = [figure.probe(x, y), solution.probe(x, y)];
  const steps = [ownSteps(figure, run), ownSteps(solution, solutionRun)] as const;
  for (const departure of departures(...steps, solution.source)) {
    const { name, line, solutionLine, run: repeated } = departure;
    const sentence = (own: string, theirs: string, when = ''): Words => [
      make('code', {}, name),
      ` (line ${line}${when}) is `,
      value(own),
      ', and the solution’s is ',
      value(theirs),
    ];
    if (repeated) {
      const text = (value: number[]) => liveText({ value, text: '' }, { name, decimals: 3 });
      return sentence(
        text(repeated.own),
        text(repeated.solution),
        `, on run ${repeated.index + 1} of ${repeated.count}`,
      );
    }
    const theirs = await shownValue(solution, solutionRun, { name, line: solutionLine }, deadline);
    const own = await shownValue(figure, run, departure, deadline);
    // A line that runs many times shows only one of its values, which may be a right one.
    if (!own || !theirs || agree(own.value, theirs.value)) continue;
    return sentence(liveText(own, { name }), liveText(theirs, { name }));
  }
  return undefined;
}

/** Runs the solution in a hidden figure. Undefined if it does not load. */
async function withSolution<Result>(
  src: string,
  figure: FragScope,
  { width, height }: Check,
  work: (solution: FragScope) => Promise<Result>,
): Promise<Result | undefined> {
  const solution = make('frag-scope', {
    ...startingState(figure, FEEDING_SETTINGS),
    src,
    size: `${width} ${height}`,
    paused: '',
    edit: 'off',
  });
  const box = document.body.appendChild(make('div', { hidden: '' }, solution));
  try {
    await Promise.race([solution.ready, new Promise((done) => setTimeout(done, PATIENCE_MS))]);
    const isBroken = solution.diagnostics.some(({ severity }) => severity === 'error');
    return solution.bundle && !isBroken ? await work(solution) : undefined;
  } finally {
    box.remove();
  }
}

function colour(bytes: number[]): HTMLElement {
  const swatch = make('span', { class: 'swatch', style: `background:rgb(${bytes.join(' ')})` });
  const text = `(${bytes.map((byte) => (byte / 255).toFixed(2)).join(', ')})`;
  return make('span', { class: 'value' }, swatch, text);
}

/** `solutionUrl` is undefined where solutions are withheld. The result is stale after `signal`. */
export async function explain(
  figure: FragScope,
  check: Check,
  pixel: WrongPixel,
  solutionUrl: string | undefined,
  signal: AbortSignal,
): Promise<Words> {
  const compared = async (solution: FragScope) => {
    if (signal.aborted) return undefined;
    // Only now, so that the reader cannot have moved on while the solution loaded.
    goTo(figure, check, pixel);
    solution.pin(pixel.x, pixel.y);
    return firstDeparture(figure, solution, pixel);
  };
  // The check has its verdict already, and no trouble with the solution should take that away.
  const departure =
    solutionUrl &&
    (await withSolution(solutionUrl, figure, check, compared).catch(() => undefined));
  if (signal.aborted) return [];
  if (!departure) goTo(figure, check, pixel);

  const link = make('a', { href: `#${figure.dataset.figure}` }, `pixel ${pixel.x}, ${pixel.y}`);
  link.addEventListener('click', (event) => {
    event.preventDefault();
    goTo(figure, check, pixel);
    showTogether(link, figure, { uniforms: {} });
  });
  const colours = [
    'your picture is ',
    colour(pixel.drawn),
    ', and the target is ',
    colour(pixel.target),
  ];
  return ['At ', link, ', ', ...(departure || colours), '.'];
}
