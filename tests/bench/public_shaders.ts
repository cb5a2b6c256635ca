// Benchmarks on other people's shaders, which flatter us less than our own. FRAGSCOPE_SHADERS is a
// folder of Shadertoy's JSON files, of one pass each.

import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { HEAD, SCRIPT } from '../browser/figure_page.ts';
import { launch, serve } from '../browser/harness.ts';
import { median } from './median.ts';
import { FRAME_SECONDS, mesa, native, race, row, verdict } from './race.ts';

const MIDDLING = 30;
const HEAVY_STEPS = 10_000;
const ROUNDS = 3;
const SIDE = 128;
const SIZE = [64, 36] as const;
const PIXELS = [
  [16, 9],
  [48, 10],
  [32, 18],
  [20, 27],
] as const;

function folderIn(variable: string): string {
  const folder = process.env[variable];
  if (!folder) throw new Error(`this benchmark needs ${variable}: see docs/performance.md`);
  return folder;
}

const geometricMean = (numbers: number[]) =>
  Math.exp(numbers.reduce((sum, each) => sum + Math.log(each), 0) / numbers.length);

/** Each shader that is accepted, from the lightest, with the steps of its run at each of PIXELS. */
function weighed(): { file: string; steps: number[]; operations: number }[] {
  const folder = folderIn('FRAGSCOPE_SHADERS');
  return readdirSync(folder)
    .flatMap((name) => {
      const file = join(folder, name);
      const reports = PIXELS.map((pixel) => {
        const options = ['--json', '--time', '1', '--size', SIZE.join('x'), '--at', pixel.join()];
        return spawnSync('build/bench/fragscope', ['probe', file, ...options], {
          maxBuffer: 2 ** 30,
        });
      });
      if (reports.some(({ status }) => status !== 0)) return [];
      const runs = reports.map(
        ({ stdout }) => JSON.parse(`${stdout}`) as { steps: unknown[]; operations: number },
      );
      const operations = runs.reduce((sum, run) => sum + run.operations, 0);
      return { file, steps: runs.map(({ steps }) => steps.length), operations };
    })
    .sort((a, b) => a.operations - b.operations);
}

export function publicFrames(): void {
  const all = weighed();
  const first = Math.max(0, Math.floor((all.length - MIDDLING) / 2));
  console.log(`Our time over llvmpipe's, for frames of ${SIDE}×${SIDE} on one thread`);
  const sets = ['avx512', 'avx2', 'basic'] as const;
  row('', ...sets);
  const results = all.slice(first, first + MIDDLING).map(({ file }) => {
    const ours = (set: string) => native('frame', file, SIDE, { FRAGSCOPE_SIMD: set });
    const { ratio } = race(
      {
        avx512: ours('avx512'),
        avx2: ours('avx2'),
        basic: ours('basic'),
        llvm: mesa('llvmpipe', file, SIDE),
      },
      ROUNDS,
    );
    const ratios = sets.map((set) => ratio(set, 'llvm'));
    row(basename(file), ...ratios.map((each) => each.toFixed(2)));
    return ratios;
  });
  const columns = sets.map((_, at) => results.map((ratios) => ratios[at] ?? NaN));
  row('worst', ...columns.map((column) => Math.max(...column).toFixed(2)));
  row('target', '≤ 1.5×', '≤ 1.5×');
  row(
    'geometric mean',
    ...columns.map(geometricMean).map((mean, at) => verdict(mean, mean <= 1.5 || at === 2)),
  );
}

/**
 * Runs in the page. Gives the milliseconds of script and layout from each move until its values are
 * shown. Waiting for an animation frame is not counted, and nor is painting.
 */
async function timeAnswers(pixels: number[][]): Promise<number[]> {
  const figure = document.querySelector('frag-scope');
  const stage = figure?.shadowRoot?.querySelector('[part="stage"]');
  const picture = figure?.shadowRoot?.querySelector('[part="picture"]') as HTMLCanvasElement;
  if (!figure || !stage) throw new Error('the page has no figure');
  let busy = 0;
  const timed = (work: () => void) => {
    const start = performance.now();
    work();
    stage.getBoundingClientRect();
    busy += performance.now() - start;
  };
  const requestFrame = requestAnimationFrame;
  window.requestAnimationFrame = (callback) => requestFrame((now) => timed(() => callback(now)));
  const times: number[] = [];
  for (const [x = 0, y = 0] of pixels) {
    await new Promise(requestFrame);
    const { left, bottom, width, height } = picture.getBoundingClientRect();
    const clientX = left + ((x + 0.5) * width) / picture.width;
    const clientY = bottom - ((y + 0.5) * height) / picture.height;
    const answered = new Promise((done) =>
      figure.addEventListener(
        'probe',
        ({ detail }) => detail.x === x && detail.y === y && setTimeout(done),
      ),
    );
    busy = 0;
    timed(() =>
      stage.dispatchEvent(
        new PointerEvent('pointermove', { clientX, clientY, pointerType: 'mouse', bubbles: true }),
      ),
    );
    await answered;
    times.push(busy);
  }
  window.requestAnimationFrame = requestFrame;
  return times;
}

/**
 * FRAGSCOPE_RELEASE is the dist/ of the release to compare with. There is no WebGL, since a software GPU
 * would take its time from the page.
 */
export async function heavyPointing(): Promise<void> {
  console.log(`A pointer's move in Chromium, over runs of more than ${HEAVY_STEPS} steps`);
  row('', 'steps', 'release ms', 'now ms', 'quicker', '60 Hz frames');
  const servers = [await serve(folderIn('FRAGSCOPE_RELEASE')), await serve()];
  const browser = await launch('--disable-webgl');
  const gains: number[] = [];
  for (const { file, steps } of weighed()) {
    const heavy = PIXELS.filter((_, at) => (steps[at] ?? 0) > HEAVY_STEPS);
    if (heavy.length < 2) continue;
    const pages = [];
    for (const server of servers) {
      server.files.set('shader.json', readFileSync(file));
      server.files.set(
        'index.html',
        `${HEAD}${SCRIPT}<body><frag-scope src="shader.json" size="${SIZE.join(' ')}" time="1" pixel="0 0" paused></frag-scope>`,
      );
      const page = await browser.newPage({ viewport: { width: 1320, height: 800 } });
      await page.goto(server.url);
      await page.waitForFunction(() =>
        document.querySelector('frag-scope')?.ready?.then(() => true),
      );
      pages.push(page);
    }
    const moves = Array.from({ length: 12 }, (_, move) => [...(heavy[move % heavy.length] ?? [])]);
    const rounds: number[][] = [];
    // The first round warms up.
    while (rounds.length <= ROUNDS) {
      const round = [];
      for (const page of pages) round.push(median(await page.evaluate(timeAnswers, moves)));
      rounds.push(round);
    }
    const of = (pick: (release: number, now: number) => number) =>
      median(rounds.slice(1).map(([release = NaN, now = NaN]) => pick(release, now)));
    gains.push(of((release, now) => release / now));
    row(
      basename(file),
      `${median(steps.filter((count) => count > HEAVY_STEPS))}`,
      of((release) => release).toFixed(1),
      of((_, now) => now).toFixed(1),
      `${gains.at(-1)?.toFixed(1)}×`,
      (of((_, now) => now) / 1e3 / FRAME_SECONDS).toFixed(2),
    );
    for (const page of pages) await page.close();
  }
  row('target', '', '', '', '≥ 3×');
  row('geometric mean', '', '', '', verdict(geometricMean(gains), geometricMean(gains) >= 3));
  await browser.close();
  for (const server of servers) server.close();
}
