// A figure's colours follow the page, with no help from the browser's light-dark function.

import { test } from 'node:test';

import { useFigures } from './figure_page.ts';
import { eventually } from './harness.ts';

const { show } = await useFigures();
const [LIGHT, DARK] = ['rgb(244, 245, 248)', 'rgb(28, 32, 42)'];

test('a figure follows the page’s color-scheme as it changes, unless it has a theme', async (t) => {
  const figure = await show(t, '<div><frag-scope src="disc.frag"></frag-scope></div>', {
    colorScheme: 'dark',
  });
  const { page } = figure;
  const panel = () =>
    figure.host.locator('.footer').evaluate((footer) => getComputedStyle(footer).backgroundColor);
  // A page that says nothing is light, whatever the system prefers.
  await eventually(panel, LIGHT);
  await page.evaluate(() =>
    document.head.insertAdjacentHTML(
      'beforeend',
      '<meta name="color-scheme" content="light dark">',
    ),
  );
  await eventually(panel, DARK);
  await page.emulateMedia({ colorScheme: 'light' });
  await eventually(panel, LIGHT);
  await page.evaluate(() => (document.body.style.colorScheme = 'dark'));
  await eventually(panel, DARK);
  await figure.run((host) => host.setAttribute('theme', 'light'));
  await eventually(panel, LIGHT);
  await figure.run((host) => host.removeAttribute('theme'));
  await eventually(panel, DARK);

  await page.evaluate(() => (document.body.style.cssText = 'display: none'));
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.evaluate(() => (document.body.style.cssText = ''));
  await eventually(panel, LIGHT);
  await figure.run((host) => host.setAttribute('theme', 'dark'));
  await eventually(panel, DARK);
});
