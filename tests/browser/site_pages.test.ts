// Every page of our own site, as build/site holds it.

import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import axe from 'axe-core';
import type { Page } from 'playwright-core';

import { frames, PHONE, ROOT, serve, useBrowser } from './harness.ts';

const server = await serve('build/site');
after(server.close);
const open = useBrowser();

const ROUTES = readdirSync(join(ROOT, 'essays'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => (name === 'index.md' ? '' : name.replace('.md', '/')));

const figuresReady = (page: Page) =>
  page.waitForFunction(() => !document.querySelector('.frame:not(.ready)'));

async function seriousFindings(page: Page, rules?: string[]): Promise<string[]> {
  const { violations } = await page.evaluate(
    (runOnly) =>
      (globalThis as unknown as { axe: typeof axe }).axe.run({
        runOnly,
        resultTypes: ['violations'],
      }),
    rules,
  );
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) =>
      nodes.map(({ target, failureSummary }) => `${id}: ${target}: ${failureSummary}`),
    );
}

for (const route of ROUTES) {
  test(`/${route} is whole, self-contained and accessible in both themes`, async (context) => {
    const page = await open(context, { reducedMotion: 'reduce' });
    const strays: string[] = [];
    page.on('request', (request) => {
      if (/^http/.test(request.url()) && !request.url().startsWith(server.url))
        strays.push(request.url());
    });
    page.on('response', (response) => response.ok() || strays.push(response.url()));
    await page.goto(server.url + route);
    await figuresReady(page);
    assert.deepEqual(
      await page.locator('[part~="diagnostic"].error, .failure:visible').allInnerTexts(),
      [],
    );
    assert.deepEqual(
      await page
        .locator('p .value', { hasText: '–' })
        .evaluateAll((all) => all.map(({ outerHTML }) => outerHTML)),
      [],
    );

    await page.evaluate(axe.source);
    await page
      .locator('details')
      .evaluateAll((all) => all.forEach((each) => each.setAttribute('open', '')));
    assert.deepEqual(await seriousFindings(page), []);
    await page.emulateMedia({ colorScheme: 'dark' });
    // Only colours differ between the themes.
    assert.deepEqual(await seriousFindings(page, ['color-contrast', 'link-in-text-block']), []);
    assert.deepEqual(strays, []);
  });
}

for (const [screen, options] of Object.entries({ desk: {}, phone: PHONE })) {
  test(`on a ${screen}, the first essay fits and does not jump when its figures load`, async (context) => {
    const page = await open(context, { ...options, deviceScaleFactor: 1, reducedMotion: 'reduce' });
    let release = () => {};
    const held = new Promise<void>((resolve) => (release = resolve));
    await page.route('**/fragscope.wasm', (route) => held.then(() => route.continue()));
    await page.goto(`${server.url}anatomy-of-a-line/`);
    await page.evaluate(() => document.fonts.ready);
    const heights = () =>
      page.locator('.frame').evaluateAll((all) => all.map(({ clientHeight }) => clientHeight));
    const before = await heights();
    release();
    await figuresReady(page);
    await frames(page);
    assert.deepEqual(await heights(), before);
    assert.equal(
      await page.evaluate(() => document.documentElement.scrollWidth),
      page.viewportSize()?.width,
    );
  });
}

test('the links into the round dashes reach the branches that the prose names', async (context) => {
  const page = await open(context, { reducedMotion: 'reduce' });
  await page.goto(`${server.url}anatomy-of-a-line/`);
  await figuresReady(page);
  const ran = async (link: string) => {
    await page.getByRole('link', { name: link }).click();
    await frames(page, 3);
    const lines = await page
      .locator('#rounded [part="line"]:visible', { hasText: 'dashOpac = fade' })
      .allInnerTexts();
    return lines.map((text) => !text.includes('not run'));
  };
  assert.deepEqual(await ran('At the other end'), [false, true]);
  assert.deepEqual(await ran('In the body'), [false, false]);
  assert.deepEqual(await ran('Between the right centre'), [true, false]);
  const picture = await page.locator('#rounded [part="picture"]').boundingBox();
  assert.ok(picture && picture.y >= -1 && picture.y + picture.height <= 801);
});
