// Points, edits, and adds and removes figures in Chromium for ten minutes, and prints what is held.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, CDPSession, Page } from 'playwright-core';

import { allReady, FigureOnPage, HEAD, SCRIPT } from '../browser/figure_page.ts';
import { launch, ROOT, serve } from '../browser/harness.ts';

const MINUTES = 10;
/** Caches and the compilers' tiers have filled by then. */
const WARM_MINUTES = 2;
const LESSONS = join(ROOT, 'shaders/lessons');
const VISITORS = ['circle.frag', 'rounded_dashes.frag', 'fields/star.frag', 'march/solids.frag'];

declare const held: { memory: WebAssembly.Memory; glObjects: number };

/** Runs in the page, before its scripts. */
function countWhatIsHeld(): void {
  const counts = { glObjects: 0 };
  Object.assign(globalThis, { held: counts });
  const gl = WebGL2RenderingContext.prototype as unknown as Record<string, () => unknown>;
  const count = (name: string, change: number) => {
    const original = gl[name] as (...args: unknown[]) => unknown;
    gl[name] = function (...args: unknown[]) {
      if (change > 0 || args[0]) counts.glObjects += change;
      return original.apply(this, args);
    };
  };
  for (const kind of ['Buffer', 'Framebuffer', 'Program', 'Shader', 'Texture', 'VertexArray']) {
    count(`create${kind}`, 1);
    count(`delete${kind}`, -1);
  }
  count('fenceSync', 1);
  count('deleteSync', -1);
  const { instantiate } = WebAssembly;
  Object.assign(WebAssembly, {
    async instantiate(module: WebAssembly.Module, imports: WebAssembly.Imports) {
      const instance = await instantiate(module, imports);
      const exported = Object.values(instance.exports);
      Object.assign(counts, {
        memory: exported.find((each) => each instanceof WebAssembly.Memory),
      });
      return instance;
    },
  });
}

async function useForAWhile(page: Page, round: number): Promise<void> {
  const edited = new FigureOnPage(page);
  await edited.host.locator('.cm-line').first().click();
  await page.keyboard.press('End');
  await page.keyboard.insertText(` // ${round}`);
  await page.keyboard.press('Control+z');
  await edited.host.evaluate((figure: HTMLElementTagNameMap['frag-scope'], level) => {
    figure.source = figure.source.replace(/level = [\d.]+/, `level = ${level}.0`);
  }, round);

  await page.evaluate(
    (src) => document.body.insertAdjacentHTML('beforeend', `<frag-scope src="${src}" fold>`),
    VISITORS[round % VISITORS.length],
  );
  await allReady(page);
  const visitor = new FigureOnPage(page, 1);
  await visitor.host.locator('.choosable:visible').last().click();
  await visitor.button(round % 3 ? 'Why?' : 'Find problems').click();
  for (const figure of [edited, visitor]) {
    await figure.part('picture').scrollIntoViewIfNeeded();
    for (let step = 1; step <= 10; step++) await figure.pointAt(step / 11, 0.3 + (round % 5) / 10);
  }
  await visitor.run((figure) => figure.remove());
}

async function residentMegabytes(browser: Browser): Promise<number> {
  const devtools = await browser.newBrowserCDPSession();
  const { processInfo } = await devtools.send('SystemInfo.getProcessInfo');
  await devtools.detach();
  const kilobytes = processInfo.map(({ id }) =>
    Number(/^RssAnon:\s+(\d+)/m.exec(readFileSync(`/proc/${id}/status`, 'utf8'))?.[1]),
  );
  return kilobytes.reduce((sum, each) => sum + each) / 1e3;
}

async function sample(browser: Browser, page: Page, devtools: CDPSession) {
  await page.requestGC();
  await page.requestGC();
  const { nodes, jsEventListeners } = await devtools.send('Memory.getDOMCounters');
  return {
    'wasm MB': (await page.evaluate(() => held.memory.buffer.byteLength)) / 1e6,
    'script MB': (await devtools.send('Runtime.getHeapUsage')).usedSize / 1e6,
    'DOM nodes': nodes,
    listeners: jsEventListeners,
    'GL objects': await page.evaluate(() => held.glObjects),
    'browser MB': await residentMegabytes(browser),
  };
}

export async function soak(row: (name: string, ...cells: string[]) => void): Promise<void> {
  const server = await serve();
  for (const name of readdirSync(LESSONS, { recursive: true, encoding: 'utf8' }))
    if (name.includes('.')) server.files.set(name, readFileSync(join(LESSONS, name)));
  const shader = `void mainImage(out vec4 color, vec2 pixel) {
  float level = 1.0;
  color = vec4(fract(level * pixel / iResolution.xy), 0.0, 1.0);
}`;
  server.files.set('edited.frag', shader);
  server.files.set('index.html', `${HEAD}${SCRIPT}<frag-scope src="edited.frag" edit="open">`);
  const browser = await launch();
  try {
    const page = await browser.newPage({
      viewport: { width: 900, height: 900 },
      reducedMotion: 'reduce',
    });
    await page.addInitScript(countWhatIsHeld);
    await page.goto(server.url);
    await allReady(page);
    const devtools = await page.context().newCDPSession(page);
    const start = Date.now();
    const samples: number[][] = [];
    for (let minute = 1, round = 0; minute <= MINUTES; minute++) {
      // Every sample follows the same visitor.
      while (Date.now() < start + minute * 60_000 || round % VISITORS.length > 0)
        await useForAWhile(page, round++);
      const now = await sample(browser, page, devtools);
      if (minute === 1) row('', ...Object.keys(now));
      samples.push(Object.values(now));
      row(
        `minute ${minute}, ${round} rounds`,
        ...Object.values(now).map((each) => `${+each.toFixed(1)}`),
      );
    }
    const [warm = [], last = []] = [samples[WARM_MINUTES - 1], samples.at(-1)];
    row(
      `minute ${MINUTES} / minute ${WARM_MINUTES}`,
      ...last.map((each, at) => `${(each / Number(warm[at])).toFixed(2)}×`),
    );
  } finally {
    await browser.close();
    server.close();
  }
}
