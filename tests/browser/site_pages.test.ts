// Every page of our own site, as build/site holds it.

import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import type { Page } from 'playwright-core';

import { seriousFindings } from './accessibility.ts';
import { eventually, frames, PHONE, ROOT, serve, useBrowser } from './harness.ts';

const server = await serve('build/site');
after(server.close);
const open = useBrowser();

const ROUTES = readdirSync(join(ROOT, 'essays'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => (name === 'index.md' ? '' : name.replace('.md', '/')));

const figuresReady = (page: Page) =>
  page.waitForFunction(() => !document.querySelector('.frame:not(.ready)'), null, {
    polling: 100,
    timeout: 180_000,
  });

/** Every figure is the same element, and axe takes seconds over each: by default, see a few. */
async function dropRepeatedFigures(page: Page): Promise<void> {
  if (process.env.FRAGSCOPE_THOROUGH) return;
  await page.locator('.figure').evaluateAll((figures) => {
    const kinds = ['frag-scope[tool]', 'frag-scope[line]', 'frag-scope:not([layout])', '.not-run'];
    const kept = kinds.map((kind) => figures.find((figure) => figure.querySelector(kind)));
    for (const figure of figures.slice(1)) if (!kept.includes(figure)) figure.remove();
  });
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

    await dropRepeatedFigures(page);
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

for (const route of ['workbench/', 'embed.html#source=void mainImage(out vec4 c, vec2 p) {}']) {
  test(`/${route.split('#')[0]} is accessible in both themes`, async (context) => {
    const page = await open(context);
    await page.goto(server.url + route);
    await page.waitForFunction(
      '!!globalThis.workbenchReport || document.querySelector("frag-scope")?.source',
    );
    for (const colorScheme of ['light', 'dark'] as const) {
      await page.emulateMedia({ colorScheme });
      assert.deepEqual(await seriousFindings(page), []);
    }
  });
}

for (const [screen, options, essay] of [
  ['desk', {}, 'anatomy-of-a-line'],
  ['phone', PHONE, 'anatomy-of-a-line'],
  ['desk', {}, 'shaders-that-remember'],
  ['phone', PHONE, 'shaders-that-remember'],
] as const) {
  test(`on a ${screen}, ${essay} fits and does not jump when its figures load`, async (context) => {
    const page = await open(context, { ...options, deviceScaleFactor: 1, reducedMotion: 'reduce' });
    let release = () => {};
    const held = new Promise<void>((resolve) => (release = resolve));
    await page.route('**/fragscope.wasm*', (route) => held.then(() => route.continue()));
    await page.goto(`${server.url}${essay}/`);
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

test('the tools that "Why is it black?" names find its bugs, and Edit mends one', async (context) => {
  const page = await open(context, { reducedMotion: 'reduce' });
  await page.goto(`${server.url}why-is-it-black/`);
  await figuresReady(page);
  const press = (figure: string, name: string) =>
    page.locator(figure).getByRole('button', { name, exact: true }).first().click();

  const root = page.locator('#planet [part~="line"]', { hasText: 'sqrt(' });
  await press('#planet', 'Find problems');
  await page
    .locator('#planet')
    .getByText(`Line ${await root.getAttribute('data-line')}:`)
    .waitFor();

  await press('#marble', 'Find problems');
  await press('#marble', 'Ray');
  await page
    .locator('#marble')
    .getByText(/24 steps/)
    .waitFor();

  await press('#lamps', 'Edit');
  await page.locator('#lamps .cm-line', { hasText: 'light = 2.0' }).click();
  await page.keyboard.press('Home');
  await page.keyboard.press('Shift+End');
  await page.keyboard.insertText('light += 2.0 * glow;');
  await page.locator('#lamps').getByText('Your version').waitFor();
  await press('.exercise:has(#lamps)', 'Check');
  await page.getByText('That matches the target.').waitFor();
});

test('in "Shaders that remember", the tools retrace a flood and a NaN, and Edit mends it', async (context) => {
  const page = await open(context, { reducedMotion: 'reduce' });
  await page.goto(`${server.url}shaders-that-remember/`);
  await figuresReady(page);
  const press = (figure: string, name: string) =>
    page.locator(figure).getByRole('button', { name }).first().click();

  for (const place of ['4, pixel 1, 11', '3, pixel 3, 11', '2, pixel 7, 11', '1, pixel 15, 3'])
    await press('#relay', `Buffer A, frame ${place}`);
  await press('#relay', 'Back');
  await page.locator('#relay').getByText('Pixel 7, 11', { exact: true }).waitFor();

  await press('#smoke', 'Where was this NaN born?');
  const place = (figure: HTMLElementTagNameMap['frag-scope']) => [
    figure.pass,
    figure.frame,
    figure.pixel,
  ];
  await eventually(
    () => page.locator('#smoke-figure').evaluate(place),
    ['Buffer A', 32, { x: 48, y: 32 }],
  );

  await press('#smoke', 'Edit');
  await page.locator('#smoke .cm-line', { hasText: 'outward = away' }).click();
  await page.keyboard.press('Home');
  await page.keyboard.press('Shift+End');
  await page.keyboard.insertText('vec2 outward = away / (dist + 0.0001);');
  await page.locator('#smoke').getByText('Your version').waitFor();
  await press('.exercise:has(#smoke)', 'Check');
  await page.getByText('That matches the target.').waitFor();
  await eventually(
    async () => (await page.locator('#smoke-figure').evaluate(place)).slice(0, 2),
    ['Image', 50],
  );
});
