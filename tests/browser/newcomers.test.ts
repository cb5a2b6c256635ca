// The first exercise of the course, done with only fingers and with only keys.

import assert from 'node:assert/strict';
import { after, test, type TestContext } from 'node:test';
import type { BrowserContextOptions, Locator, Page } from 'playwright-core';

import { PHONE, serve, useBrowser } from './harness.ts';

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
