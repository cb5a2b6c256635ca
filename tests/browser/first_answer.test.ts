// What each page of our own site asks for before its first figure has answered, and after.
// scripts/bench times the same.

import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test, type TestContext } from 'node:test';
import { gzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';

import { FigureOnPage } from './figure_page.ts';
import { eventually, ROOT, serve, useBrowser } from './harness.ts';

const SITE = join(ROOT, 'build/site');
/** 1.5 times the yardstick is the time of 480 KB, and the processor needs some of it. */
const MOST_BYTES = 460_000;
const FOR_THE_ANSWER =
  /(index\.html|\/(site|theme|fragscope)\.js|site\.css|icon\.svg|fragscope\.wasm|library\.json)$|\/sources-/;

const server = await serve('build/site');
after(server.close);
const open = useBrowser();

const ROUTES = globSync('**/index.html', { cwd: SITE })
  .filter((path) => readFileSync(join(SITE, path), 'utf8').includes(' data-figure='))
  .map((path) => path.replace('index.html', ''));

const bytesOf = (paths: string[]) =>
  paths.reduce((sum, path) => sum + gzipSync(readFileSync(join(SITE, path))).length, 0);
const fonts = () => server.requests.filter((path) => path.endsWith('.woff2'));

/** Opens a page whose core comes only on `release`, and gives what it has asked for until then. */
async function withoutCore(context: TestContext, route: string) {
  const page = await open(context, { reducedMotion: 'reduce' });
  const { promise: released, resolve: release } = Promise.withResolvers<void>();
  const asked = new Set<string>();
  page.on('request', (request) => {
    const { pathname } = new URL(request.url());
    asked.add(decodeURIComponent(pathname.slice(1)).replace(/(^|\/)$/, '$1index.html'));
  });
  await page.route('**/fragscope.wasm*', (route) => released.then(() => route.continue()));
  await page.goto(server.url + route, { waitUntil: 'domcontentloaded' });
  // Lazy images are asked for after the first layout.
  await page.screenshot();
  return { page, early: [...asked], release };
}

for (const route of ROUTES) {
  test(`/${route} answers with what its head asks for, and that is little`, async (context) => {
    server.requests.length = 0;
    const { page, early, release } = await withoutCore(context, route);
    const others = early.filter((path) => !FOR_THE_ANSWER.test(path));
    assert.ok(others.length <= 1 && others.every((path) => /posters/.test(path)), `${others}`);
    assert.ok(bytesOf(early) <= MOST_BYTES, `${bytesOf(early)} bytes`);

    // Nothing more ever comes.
    await page.route(
      ({ pathname }) => !early.includes(decodeURIComponent(pathname.slice(1))),
      () => {},
    );
    release();
    const figure = new FigureOnPage(page);
    await page.locator('.frame.answering').first().waitFor();
    await figure.part('stage').evaluate((stage) => stage.scrollIntoView({ block: 'center' }));
    const start = await figure.run(({ pixel }) => pixel.x);
    await figure.pointAt(0.42, 0.55);
    assert.notEqual(await figure.run(({ pixel }) => pixel.x), start);
    assert.ok(
      await figure.host.evaluate((host) => host.checkVisibility({ opacityProperty: true })),
    );
    assert.ok(await page.locator('.still').first().isHidden());
    assert.equal(server.requests.filter((path) => path.endsWith('/fragscope.wasm')).length, 1);
  });
}

const topOfFigure = async (page: Page) => (await page.locator('.frame').first().boundingBox())?.y;
const bodyFont = (page: Page) => page.evaluate(() => getComputedStyle(document.body).fontFamily);

test('fonts and covers follow the core, and move no figure', async (context) => {
  server.requests.length = 0;
  const { page, release } = await withoutCore(context, '');
  const top = await topOfFigure(page);
  assert.doesNotMatch(await bodyFont(page), /Source Serif/);
  release();
  await page.waitForFunction(() => localStorage.getItem('fragscope-fonts'));
  assert.equal(await topOfFigure(page), top);
  assert.equal(new Set(fonts()).size, 4);
  assert.ok(bytesOf([...new Set(fonts())]) < 160_000);
  await page.locator('img.cover').first().scrollIntoViewIfNeeded();
  await page.waitForFunction(
    () => document.querySelector<HTMLImageElement>('.cover')?.naturalWidth,
  );
  assert.match(await bodyFont(page), /^"?Source Serif/);
});

test('on a slow line the text keeps its font, and the next page gets the site’s', async (context) => {
  const page = await open(context, { reducedMotion: 'reduce' });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Network.enable');
  // The core, which this server does not compress, then takes over a second.
  const line = { offline: false, latency: 0, downloadThroughput: 600e3, uploadThroughput: -1 };
  await devtools.send('Network.emulateNetworkConditions', line);
  await page.goto(server.url, { waitUntil: 'domcontentloaded' });
  const sentence = () => page.getByRole('link', { name: 'at every pixel' }).boundingBox();
  const before = await sentence();
  await page.waitForFunction(() => localStorage.getItem('fragscope-fonts'));
  assert.deepEqual(await sentence(), before);
  assert.doesNotMatch(await bodyFont(page), /Source Serif/);

  await page.reload({ waitUntil: 'commit' });
  await page.locator('main').waitFor();
  assert.match(await bodyFont(page), /^"?Source Serif/);
});

test('the usual formulas need only a part of their font', async (context) => {
  server.requests.length = 0;
  const page = await open(context, { reducedMotion: 'reduce' });
  await page.goto(`${server.url}anatomy-of-a-line/`);
  const maths = () => fonts().filter((path) => path.includes('stix'));
  await eventually(async () => maths().length, 1);
  await page.evaluate(() => document.fonts.ready);
  assert.ok(bytesOf(maths()) < 90_000, `${bytesOf(maths())} bytes`);

  await page
    .locator('math mi')
    .first()
    .evaluate((letter) => (letter.textContent = '𝔄'));
  await eventually(async () => maths().length, 2);
});
