// The start of the course and its first exercise, done with only fingers and with only keys.

import assert from 'node:assert/strict';
import { after, test, type TestContext } from 'node:test';
import type { BrowserContextOptions, Locator, Page } from 'playwright-core';

import { source } from './editing.ts';
import { onlyChromium, PHONE, serve, touchDrag, useBrowser } from './harness.ts';

const server = await serve('build/site');
after(server.close);
const open = useBrowser();

async function openExercise(context: TestContext, options: BrowserContextOptions = {}) {
  const page = await open(context, { ...options, reducedMotion: 'reduce' });
  await page.goto(`${server.url}anatomy-of-a-line/#exercises`);
  await page.locator('#ring .frame.ready').waitFor();
  const exercise = page.locator('.exercise:has(#ring)');
  const button = (name: string) => exercise.getByRole('button', { name, exact: true });
  return { page, exercise, button };
}

/** The cursor is on the line of `sigDist`. */
async function typeTheAnswer(page: Page): Promise<void> {
  for (const line of ['float sigDist = abs(distA - 0.6);', 'float edgeDist = 0.1;']) {
    await page.keyboard.press('End');
    await page.keyboard.press('Shift+Home');
    await page.keyboard.insertText(line);
    await page.keyboard.press('ArrowDown');
  }
}

async function tabTo(target: Locator, key = 'Tab'): Promise<void> {
  for (let presses = 0; !(await target.evaluate((each) => each.matches(':focus'))); presses++) {
    assert.ok(presses < 30, `${key} never reached ${target}`);
    await target.page().keyboard.press(key);
  }
}

test('on a phone', async (context) => {
  const { page, exercise, button } = await openExercise(context, {
    ...PHONE,
    deviceScaleFactor: 1,
  });
  await button('Check').tap();
  await exercise.getByText('pixels differ').waitFor();
  await button('Edit').tap();
  await exercise.locator('.cm-line', { hasText: 'float sigDist' }).tap();
  await typeTheAnswer(page);
  await button('Check').tap();
  await exercise.getByText('That matches the target.').waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

test('with only a keyboard', async (context) => {
  const { page, exercise, button } = await openExercise(context);
  await tabTo(button('Edit'));
  await page.keyboard.press('Enter');
  await exercise.locator('.cm-focused').waitFor();
  await page.keyboard.press('Control+Alt+g');
  await page.keyboard.type('11\n');
  await typeTheAnswer(page);
  await page.keyboard.press('Escape');
  await tabTo(button('Check'));
  await page.keyboard.press('Enter');
  await exercise.getByText('That matches the target.').waitFor();
});

async function openFigure(context: TestContext, path: string, options?: BrowserContextOptions) {
  const page = await open(context, { ...options, reducedMotion: 'reduce' });
  await page.goto(server.url + path);
  const figure = page.locator(`#${path.split('#')[1]} .frame.ready frag-scope`);
  await figure.waitFor();
  return { page, figure };
}

test('Tab passes through an open editor, and indents once the reader is at work', async (context) => {
  const { page, figure } = await openFigure(context, 'first-shader/#orange');
  const [code, done] = [figure.locator('.cm-content'), figure.locator('[part~=edit]')];
  await code.waitFor();
  const original = await source(page);
  await tabTo(done);
  await tabTo(code, 'Shift+Tab');
  assert.equal(await source(page), original);

  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Tab');
  await figure.getByText('press Escape and then Tab').waitFor();
  assert.match(await code.innerText(), /\n {2}precision/);

  // This Escape also closes the completions.
  await page.keyboard.type('smo');
  await figure.locator('.cm-tooltip-autocomplete').waitFor();
  await page.keyboard.press('Escape');
  await tabTo(done);

  await figure.locator('.cm-line', { hasText: 'out vec4' }).click();
  await page.keyboard.press('Tab');
  assert.match(await code.innerText(), /\n {2}out vec4/);
});

test('on a phone, the word about drafts covers no code, and comes once', async (context) => {
  const { page, figure } = await openFigure(context, 'first-shader/#orange', PHONE);
  await figure.locator('.cm-line', { hasText: 'float b' }).tap();
  await page.keyboard.type(' ');
  const notice = page.locator('[data-topic=keeping]');
  await notice.waitFor();
  await figure.evaluate((each) => each.scrollIntoView());
  const [told, code] = [await notice.boundingBox(), await figure.locator('.editor').boundingBox()];
  assert.ok(told && code && told.y >= code.y + code.height);

  const next = page.locator('#position');
  await next.scrollIntoViewIfNeeded();
  await next.getByRole('button', { name: 'Edit', exact: true }).tap();
  await next.locator('.cm-content').press('Space');
  await page.waitForFunction(
    () => Object.keys(localStorage).filter((key) => key.startsWith('fragscope-draft ')).length > 1,
  );
  await next.getByText('Your version').waitFor();
  assert.equal(await notice.count(), 1);
});

test('a finger’s drag shows the crosshair', onlyChromium('needs CDP'), async (context) => {
  const { page, figure } = await openFigure(context, 'paths-and-letters/#goal', PHONE);
  const crosshair = figure.locator('[part=crosshair]');
  const visibility = () => crosshair.evaluate((each) => getComputedStyle(each).visibility);
  assert.equal(await visibility(), 'hidden');
  const { y = 0, height = 0 } = (await figure.locator('[part=stage]').boundingBox()) ?? {};
  await touchDrag(page, [
    [220, y + 0.7 * height],
    [340, y + 0.7 * height],
  ]);
  assert.equal(await visibility(), 'visible');
});

test('Ctrl+Enter checks from the code, and the verdict comes into sight', async (context) => {
  const { page, exercise, button } = await openExercise(context, {
    viewport: { width: 1280, height: 620 },
  });
  await button('Edit').click();
  await exercise.locator('.cm-line', { hasText: 'float sigDist' }).click();
  await exercise.evaluate((each) => each.scrollIntoView());
  await typeTheAnswer(page);
  await page.keyboard.press('Control+Enter');
  const verdict = exercise.getByText('That matches the target.');
  await verdict.waitFor();
  assert.ok(
    await verdict.evaluate((each) => each.getBoundingClientRect().bottom < innerHeight + 1),
  );
  assert.equal(await exercise.locator('.cm-focused').count(), 1);
});

test('Tab passes through a figure with no code, and the page stays where it is', async (context) => {
  const { page, figure } = await openFigure(context, 'anatomy-of-a-line/#shadow', {});
  assert.equal(await figure.locator('[part=line]:visible').count(), 0);
  await figure.locator('[part=picture]').focus();
  const top = () => figure.evaluate((each) => each.getBoundingClientRect().top);
  for (let stops = 0; await figure.evaluate((each) => each.matches(':focus-within')); stops++) {
    assert.ok(stops < 30);
    assert.ok(await figure.locator(':focus').isVisible());
    assert.ok((await top()) < (page.viewportSize()?.height ?? 0));
    await page.keyboard.press('Tab');
  }
});

test('a check that turns to another pass leaves the focus in the editor', async (context) => {
  const { page, figure } = await openFigure(context, 'shaders-that-remember/#smoke', {});
  await figure.getByRole('button', { name: 'Edit', exact: true }).click();
  await figure.locator('.cm-focused').waitFor();
  await page.keyboard.press('Control+Enter');
  await page.getByText('goes wrong in frame').waitFor();
  assert.equal(await figure.locator('.cm-focused').count(), 1);
});
