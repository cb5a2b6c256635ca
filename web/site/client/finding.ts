// After a failed check: takes the figure to a pixel that differs, and says what is wrong there.

import { FEEDING_SETTINGS, type ProbeReport } from '../../api/protocol.ts';
import type { Bundle } from '../../element/bundle.ts';
import { make } from '../../element/dom.ts';
import type { FragScope } from '../../element/element.ts';
import type { Check, CheckedFrames } from '../difference.ts';
import { agree, departures } from '../marking/departure.ts';
import type { WrongPixel } from '../marking/telling_pixel.ts';
import { liveText } from '../reference.ts';
import { hold, shownValue } from './held_frame.ts';
import { type Parting, partingOf } from './parting.ts';
import { showTogether } from './sight.ts';

type Words = (Node | string)[];

/** What the page has to say of a wrong answer. */
export interface Finding {
  words: Words;
  /** The frame that they are of, unless they are of the pixel that the check chose. */
  frame?: number;
}

/** Where to look: a pixel of the picture that was checked, or of an earlier pass or frame. */
type Spot = Pick<Parting, 'pixel'> & Partial<Parting>;

const CHECKED_SETTINGS = [...FEEDING_SETTINGS, 'pass'];

/** For the solution to load and both figures to show their values. Then the colours must do. */
const PATIENCE_MS = 10_000;

/** Those of `names` that the author set. */
function startingState(figure: FragScope, names: string[]): Record<string, string> {
  const set = names.filter((name) => figure.hasAttribute(name));
  return Object.fromEntries(set.map((name) => [name, figure.getAttribute(name) ?? '']));
}

/** Those with which the figure was checked, or else at the spot. */
export function checkedState(figure: FragScope, { pass, frame }: Partial<Spot> = {}) {
  const state = startingState(figure, [...CHECKED_SETTINGS, 'map', 'range']);
  return pass ? { ...state, pass, frame: `${frame}` } : state;
}

function goTo(figure: FragScope, check: Check, spot: Spot): void {
  const state = checkedState(figure, spot);
  // Pinning pauses a running clock, and unpinning then starts it again.
  hold(figure, figure.playing ? state : { ...state, paused: '' }, check, spot.pixel);
}

/** The file of the pass on show. Its `main` makes the last write, to the output. */
function fileOnShow(figure: FragScope, run: ProbeReport): string | undefined {
  return figure.pass === 'Image' ? figure.bundle?.main : run.steps.at(-1)?.file;
}

function ownSteps(figure: FragScope, run: ProbeReport) {
  const own = fileOnShow(figure, run);
  return run.steps.filter(({ file }) => file === own);
}

function value(text: string): HTMLElement {
  return make('span', { class: 'value' }, text);
}

/** The first variable that departs, with the values that the two figures show for it. */
async function firstDeparture(figure: FragScope, solution: FragScope, { x, y }: WrongPixel) {
  await Promise.all([figure.ready, solution.ready]);
  const deadline = performance.now() + PATIENCE_MS;
  const [run, solutionRun] = [figure.probe(x, y), solution.probe(x, y)];
  const steps = [ownSteps(figure, run), ownSteps(solution, solutionRun)] as const;
  const text = solution.bundle?.files[fileOnShow(solution, solutionRun) ?? ''] ?? '';
  for (const departure of departures(...steps, text)) {
    const { name, line, solutionLine, run: repeated } = departure;
    const sentence = (own: string, theirs: string, when = '') => ({
      line,
      words: [
        make('code', {}, name),
        ` (line ${line}${when}) is `,
        value(own),
        ', and the solution’s is ',
        value(theirs),
      ],
    });
    if (repeated) {
      const decimals = [...repeated.own, ...repeated.solution].every(Number.isInteger) ? 0 : 3;
      const text = (value: number[]) => liveText({ value, text: '' }, { name, decimals });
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

/** Runs a shader as `figure` was checked, in a hidden one. Undefined if it does not load. */
async function withHidden<Result>(
  shader: string | Bundle,
  figure: FragScope,
  { width, height }: Check,
  work: (hidden: FragScope) => Promise<Result>,
): Promise<Result | undefined> {
  const hidden = make('frag-scope', {
    ...startingState(figure, [...CHECKED_SETTINGS, 'language']),
    size: `${width} ${height}`,
    paused: '',
    edit: 'off',
  });
  if (typeof shader === 'string') hidden.setAttribute('src', shader);
  else hidden.setBundle(shader);
  const box = document.body.appendChild(make('div', { hidden: '' }, hidden));
  try {
    await Promise.race([hidden.ready, new Promise((done) => setTimeout(done, PATIENCE_MS))]);
    const isBroken = hidden.diagnostics.some(({ severity }) => severity === 'error');
    return hidden.bundle && !isBroken ? await work(hidden) : undefined;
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
  wrong: WrongPixel,
  { solutionUrl, frames }: { solutionUrl?: string; frames?: CheckedFrames },
  signal: AbortSignal,
): Promise<Finding> {
  let spot: Spot = { pixel: wrong };
  const compared = async (solution: FragScope) => {
    const { bundle } = figure;
    if (frames && bundle) {
      const search = (own: FragScope) => partingOf([own, solution], check, frames, signal);
      spot = (await withHidden(bundle, figure, check, search)) ?? spot;
    }
    if (signal.aborted) return undefined;
    // Only now, so that the reader cannot have moved on while the solution loaded.
    goTo(figure, check, spot);
    hold(solution, { ...checkedState(figure, spot), paused: '' }, check, spot.pixel);
    return firstDeparture(figure, solution, spot.pixel);
  };
  // The check has its verdict already, and no trouble with the solution should take that away.
  const departure = solutionUrl
    ? await withHidden(solutionUrl, figure, check, compared).catch(() => undefined)
    : undefined;
  if (signal.aborted) return { words: [] };
  // A pass that has just come on show opens at its first line.
  const showLine = () =>
    departure &&
    figure.dispatchEvent(new CustomEvent('linenamed', { detail: { line: departure.line } }));
  if (departure) showLine();
  else goTo(figure, check, spot);

  const { pixel, pass, frame } = spot;
  const link = make('a', { href: `#${figure.dataset.figure}` }, `pixel ${pixel.x}, ${pixel.y}`);
  link.addEventListener('click', (event) => {
    event.preventDefault();
    goTo(figure, check, spot);
    showLine();
    showTogether(link, figure, { uniforms: {} });
  });
  const colours = [
    'your picture is ',
    colour(pixel.drawn),
    ', and the target is ',
    colour(pixel.target),
  ];
  const when = pass ? `${pass} goes wrong in frame ${frame}. ` : '';
  return { words: [`${when}At `, link, ', ', ...(departure?.words ?? colours), '.'], frame };
}
