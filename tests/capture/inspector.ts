// The inspector that opens over a page, as a reader uses it.

import { press } from '../browser/editing.ts';
import { HEIGHT } from './pages.ts';

export const frozen = (page) => page.getByText('The frame is frozen.').waitFor();
export const verdictOf = (page) => page.locator('[part=page-verdict]:not(.stale)').innerText();
export const shownDraw = (page) => page.locator('.draw-list [aria-pressed=true]').innerText();
export const drawerOf = (page) => page.locator('frag-scope .drawer');

export async function freeze(page) {
  await press(page, 'Inspect a pixel');
  await page.evaluate(() => globalThis.draw());
  await frozen(page);
}

/** The canvas must be in the window's top left corner. */
export async function pick(page, x, y, click = (...spot) => page.mouse.click(...spot)) {
  await click(x, HEIGHT - 1 - y);
  await page.locator('[part=page-verdict]:not(:empty, .stale)').waitFor();
}
