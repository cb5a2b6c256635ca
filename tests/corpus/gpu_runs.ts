// How often a figure gets the GPU's whole run unasked, and how soon, over a folder of shaders:
//   node tests/corpus/gpu_runs.ts SHADERS RESULTS.jsonl [BROWSERS]
// Each shader adds a line to the results, and a second run resumes the first.

import { appendFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';

import { launch, serve } from '../browser/harness.ts';

const MOST_MS = 90_000;
/** The first is only waited for, as it includes compiling. */
const PIXELS = [
  [320, 180],
  [371, 150],
  [201, 236],
  [468, 77],
];

interface Rest {
  said: string;
  /** Of the shown run's colour from the picture's, in 255ths. */
  gap: number;
  waitMs: number;
  longestFrameMs: number;
}

interface Outcome {
  name: string;
  fault?: string;
  rests?: Rest[];
}

/** Runs in the page. */
async function restOn(pixels: number[][]): Promise<Rest[] | string> {
  await customElements.whenDefined('frag-scope');
  const figure = document.querySelector('frag-scope');
  await figure?.ready;
  if (!figure || figure.diagnostics.some(({ severity }) => severity === 'error')) return 'refused';
  const verdict = figure.shadowRoot?.querySelector('.verdict') as HTMLElement;
  const picture = figure.shadowRoot?.querySelector('[part="picture"]') as HTMLCanvasElement;
  let color: number[] = [];
  figure.addEventListener('probe', ({ detail }) => (color = detail.color));
  const rests: Rest[] = [];
  for (const [x = 0, y = 0] of pixels) {
    const start = performance.now();
    let [last, longestFrameMs] = [start, 0];
    figure.pin(x, y);
    while (verdict.classList.contains('waiting')) {
      await new Promise(requestAnimationFrame);
      // The figure's own frame may come after this one's callback.
      await new Promise((done) => window.setTimeout(done));
      longestFrameMs = Math.max(longestFrameMs, performance.now() - last);
      last = performance.now();
    }
    const waitMs = performance.now() - start;
    const copy = new OffscreenCanvas(1, 1).getContext('2d');
    copy?.drawImage(picture, -x, y + 1 - picture.height);
    const gaps = [...(copy?.getImageData(0, 0, 1, 1).data.slice(0, 3) ?? [])].map((level, i) =>
      Math.abs(level - Math.round(255 * Math.min(Math.max(color[i] || 0, 0), 1))),
    );
    const said = `${verdict.textContent}: ${verdict.title}`;
    rests.push({ said, gap: Math.max(...gaps), waitMs, longestFrameMs });
  }
  return rests;
}

const [shaders = '', results = '', browsers = '1'] = process.argv.slice(2);
const outcomes = (): Outcome[] =>
  (existsSync(results) ? readFileSync(results, 'utf8') : '')
    .split('\n')
    .flatMap((line) => (line ? JSON.parse(line) : []));
const done = new Set(outcomes().map(({ name }) => name));
const names = readdirSync(shaders).filter((name) => !done.has(name));
const server = await serve();

/** A shader that hangs or crashes the driver costs its browser, and the next gets a new one. */
async function work(): Promise<void> {
  while (names.length) {
    const browser = await launch();
    const page = await browser.newPage({ viewport: { width: 1320, height: 800 } });
    for (let name; (name = names.pop());) {
      server.files.set(name, readFileSync(resolve(shaders, name)));
      server.files.set(
        `${name}.html`,
        `<!doctype html><script type="module" src="fragscope.js"></script>
        <frag-scope src="${name}" size="640 360" time="1.7" paused></frag-scope>`,
      );
      const rests = await Promise.race([
        page
          .goto(`${server.url}${name}.html`)
          .then(() => page.evaluate(restOn, PIXELS))
          .catch(String),
        setTimeout(MOST_MS, 'ran out of time', { ref: false }),
      ]);
      const failed = typeof rests === 'string';
      const outcome: Outcome = failed ? { name, fault: rests } : { name, rests };
      appendFileSync(results, `${JSON.stringify(outcome)}\n`);
      if (failed && rests !== 'refused') break;
    }
    await browser.close();
  }
}

await Promise.all(Array.from({ length: Number(browsers) }, work));
server.close();

const accepted = outcomes().filter(({ fault }) => fault !== 'refused');
const rests = accepted.flatMap((outcome) => outcome.rests?.slice(1) ?? []);
const isWhole = ({ said, gap }: Rest) => /^GPU's values( ·|:)/.test(said) && gap <= 1;
const good = accepted.filter((outcome) => outcome.rests?.slice(1).every(isWhole));
const percentiles = (numbers: number[]) =>
  [0.5, 0.9, 0.99]
    .map((share) => numbers.toSorted((a, b) => a - b)[Math.floor(share * numbers.length)])
    .map((ms) => ms?.toFixed(0))
    .join(', ');
console.log(`${good.length} of ${accepted.length} shaders are whole and in the drawn colour`);
console.log(`at every pixel, as are ${rests.filter(isWhole).length} of ${rests.length} pixels`);
console.log(`${rests.filter(({ said }) => said.includes('depends on')).length} pixels warn`);
console.log(`Wait, median, 90% and 99%: ${percentiles(rests.map(({ waitMs }) => waitMs))} ms`);
console.log(`Longest frame meanwhile: ${percentiles(rests.map((r) => r.longestFrameMs))} ms`);
const compiling = accepted.flatMap(({ rests }) => rests?.[0]?.longestFrameMs ?? []);
console.log(`Longest frame while compiling: ${percentiles(compiling)} ms`);
