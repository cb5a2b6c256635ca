import assert from 'node:assert/strict';
import type { Frame, Page } from 'playwright-core';
import { PNG } from 'pngjs';

import { Hands, type Report } from './hands.ts';

/** Hands on the workbench in a page, or in one of its frames. */
export async function handsOn(page: Page, frame: Frame = page.mainFrame()): Promise<Hands> {
  await frame.waitForFunction(() => 'workbenchReport' in window);
  const clip = await frame.locator('#screen').boundingBox();
  assert.ok(clip);
  return new Hands({
    report: () => frame.evaluate('workbenchReport()') as Promise<Report>,
    screenshot: async () => PNG.sync.read(await page.screenshot({ clip })),
    move: ([x, y]) => page.mouse.move(clip.x + x, clip.y + y),
    button: (down) => (down ? page.mouse.down() : page.mouse.up()),
    key: (name, action) => page.keyboard[action](name),
    type: (text) => page.keyboard.type(text),
  });
}
