// What a pointer's move costs in Chromium, with and without a figure's marks and plot.

import type { FragScope } from '../../web/element/element.ts';
import { allReady, HEAD, SCRIPT } from '../browser/figure_page.ts';
import { launch, serve } from '../browser/harness.ts';
import { median } from './median.ts';

const FIGURES = [
  ['anatomy-of-a-line', 'line'],
  ['anatomy-of-a-line', 'capsule'],
  ['ray-marching', 'normals'],
];
const FRAME_MS = 1000 / 60;
const ROUNDS = 7;
const MOVES = 40;

/** Runs in the page. The script, the core and the layout are timed; painting is not. */
async function timeMoves(figure: Element, { rounds, moves }: { rounds: number; moves: number }) {
  figure.scrollIntoView({ behavior: 'instant' });
  const stage = figure.shadowRoot?.querySelector('[part="stage"]') as HTMLElement;
  const drawn = ['marks', 'plot'].flatMap((name) => figure.getAttributeNode(name) ?? []);
  const time = async () => {
    await new Promise((resolve) => setTimeout(resolve, 200));
    const { x, y, width, height } = stage.getBoundingClientRect();
    const start = performance.now();
    for (let move = 0; move < moves; move++) {
      const share = 0.4 + (0.2 * move) / moves;
      const point = { clientX: x + share * width, clientY: y + (1 - share) * height };
      stage.dispatchEvent(new PointerEvent('pointermove', { ...point, bubbles: true }));
    }
    stage.getBoundingClientRect();
    return (performance.now() - start) / moves;
  };
  const times: [bare: number, whole: number][] = [];
  for (let round = 0; round < rounds; round++) {
    for (const each of drawn) figure.removeAttributeNode(each);
    const bare = await time();
    for (const each of drawn) figure.setAttributeNode(each);
    times.push([bare, await time()]);
  }
  return times;
}

/** Rounds of the seconds that a move takes on each of `names`, whose `.frag` is among `files`. */
export async function pointingRounds<Name extends string>(
  files: Record<string, string>,
  names: readonly Name[],
): Promise<Record<Name, number>[]> {
  const [server, browser] = [await serve(), await launch()];
  for (const [name, text] of Object.entries(files)) server.files.set(name, text);
  const figures = names.map((name) => `<frag-scope id="${name}" src="${name}.frag"></frag-scope>`);
  server.files.set('index.html', `${HEAD}${SCRIPT}<body>${figures.join('')}`);
  const page = await browser.newPage({ viewport: { width: 1000, height: 800 * names.length } });
  await page.goto(server.url);
  await allReady(page);
  // A figure that failed to load would be very quick.
  for (const name of names) {
    const steps = await page
      .locator(`#${name}`)
      .evaluate((figure: FragScope) => figure.probe(figure.pixel.x, figure.pixel.y).steps.length);
    if (steps === 0) throw new Error(`${name}.frag draws nothing`);
  }
  const rounds: Record<Name, number>[] = [];
  while (rounds.length < ROUNDS) {
    const round = {} as Record<Name, number>;
    for (const name of names) {
      const times = await page.locator(`#${name}`).evaluate(timeMoves, { rounds: 1, moves: MOVES });
      round[name] = (times[0]?.[1] ?? NaN) / 1e3;
    }
    rounds.push(round);
  }
  await browser.close();
  server.close();
  return rounds;
}

export async function pointing(row: (...cells: string[]) => void): Promise<void> {
  console.log("A pointer's move in a page, without and with the figure's marks and plot");
  row('', 'without ms', 'with ms', 'ratio', '60 Hz frames');
  const [server, browser] = [await serve('build/site'), await launch()];
  for (const [essay, name] of FIGURES) {
    const page = await browser.newPage({ viewport: { width: 1320, height: 800 } });
    await page.goto(`${server.url}${essay}/`);
    await allReady(page);
    const times = await page
      .locator(`#${name}-figure`)
      .evaluate(timeMoves, { rounds: ROUNDS, moves: MOVES });
    const whole = median(times.map(([, whole]) => whole));
    row(
      `${name}`,
      median(times.map(([bare]) => bare)).toFixed(2),
      whole.toFixed(2),
      median(times.map(([bare, whole]) => whole / bare)).toFixed(1),
      (whole / FRAME_MS).toFixed(2),
    );
    await page.close();
  }
  await browser.close();
  server.close();
}
