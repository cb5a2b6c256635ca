// How much sooner workers finish a frame and a scan on the CPU, in Chromium with no WebGL.

import type { Page } from 'playwright-core';
import { HEAD, SCRIPT } from '../browser/figure_page.ts';
import { launch, serve } from '../browser/harness.ts';
import { median } from './median.ts';
import { row, verdict } from './race.ts';
import { supersampledMarcher } from './sources.ts';

const ROUNDS = 5;

/** These run in the page. Each changes the time, so that nothing can be reused. */
const JOBS = {
  "A figure's picture": async () => {
    const figure = document.querySelector('frag-scope');
    const picture = figure?.shadowRoot?.querySelector('canvas')?.getContext('2d');
    if (!figure || !picture) throw new Error('the page has no figure');
    await new Promise((resolve) => {
      picture.putImageData = resolve;
      figure.time += 1;
    });
  },
  '`render()`': async () => void (await document.querySelector('frag-scope')?.render(384, 384)),
  'Find problems': async () => {
    const figure = document.querySelector('frag-scope');
    if (!figure) throw new Error('the page has no figure');
    figure.setAttribute('tool', 'problems');
    const progress = () => figure.shadowRoot?.querySelector('.working.busy');
    while (!progress()) await new Promise(requestAnimationFrame);
    while (progress()) await new Promise(requestAnimationFrame);
    figure.removeAttribute('tool');
  },
};

export async function workers(): Promise<void> {
  console.log('Work on the CPU in a page, without workers and with them');
  row('', 'alone s', 'workers s', 'quicker');
  row('target', '', '', '≥ 1.7×');
  const browser = await launch('--disable-webgl');
  const pages: Page[] = [];
  const servers = [await serve(), await serve()];
  servers[0]?.files.set('fragscope-worker.js', 404);
  for (const server of servers) {
    server.files.set(
      'a.frag',
      supersampledMarcher(100).replace('vec4(0.0);', 'vec4(0.01 * iTime);'),
    );
    server.files.set(
      'index.html',
      `${HEAD}${SCRIPT}<body><frag-scope src="a.frag" size="384 384" paused></frag-scope>`,
    );
    const page = await browser.newPage({ viewport: { width: 1320, height: 800 } });
    await page.goto(server.url);
    await page.evaluate(async () => {
      await customElements.whenDefined('frag-scope');
      await document.querySelector('frag-scope')?.render(384, 384);
    });
    pages.push(page);
  }
  for (const [name, job] of Object.entries(JOBS)) {
    const rounds: number[][] = [];
    // The first round warms up.
    while (rounds.length <= ROUNDS) {
      const round = [];
      for (const page of pages) {
        const start = performance.now();
        await page.evaluate(job);
        round.push((performance.now() - start) / 1e3);
      }
      rounds.push(round);
    }
    const of = (pick: (alone: number, shared: number) => number) =>
      median(rounds.slice(1).map(([alone = NaN, shared = NaN]) => pick(alone, shared)));
    const gain = of((alone, shared) => alone / shared);
    row(
      name,
      of((alone) => alone).toFixed(2),
      of((_, shared) => shared).toFixed(2),
      verdict(gain, gain >= 1.7),
    );
  }
  await browser.close();
  for (const server of servers) server.close();
}
