// The morph's keys, as build/site holds it.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test, type TestContext } from 'node:test';

import { allReady, FigureOnPage, HEAD } from './figure_page.ts';
import { assertNear, eventually, frames, ROOT, serve, useBrowser } from './harness.ts';

const server = await serve('build/site');
after(server.close);
// The CPU draws: on a busy machine a software GPU stalls for longer than the morph's whole cycle.
const open = useBrowser('--disable-webgl2', '--disable-gpu');

/** The essay's own element, alone on a page, with a pixel at its very centre. */
async function showMorph(context: TestContext): Promise<FigureOnPage> {
  const essay = readFileSync(join(ROOT, 'build/site/distance-fields/index.html'), 'utf8');
  const tag = /<frag-scope id="morph-figure"[^>]*/.exec(essay)?.[0];
  const script = '<script type="module" src="../fragscope.js"></script>';
  server.files.set('alone/index.html', `${HEAD}${script}${tag} size="101 101"></frag-scope>`);
  const page = await open(context);
  await page.goto(`${server.url}alone/`);
  await allReady(page);
  const figure = new FigureOnPage(page);
  // As the caption says to.
  await figure.part('picture').click();
  return figure;
}

const SHAPES = ['Circle', 'Box', 'Rounded box', 'Hexagon', 'Cross', 'Star'];
/** How deep each one's centre is. */
const CENTRES = [-0.6, -0.55, -0.48, -0.56, -0.2 * Math.SQRT2, -0.32];

test('the morph starts from star to circle, and each of its keys works', async (context) => {
  const figure = await showMorph(context);
  const { keyboard } = figure.page;
  const number = async (name: string) => Number((await figure.read(name))[0]);
  const reads = (name: string, value = NaN) =>
    eventually(async () => (await number(name)).toFixed(3), value.toFixed(3));
  const holdUntil = async (key: string, name: string, value: number) => {
    await keyboard.down(key);
    await reads(name, value);
    await keyboard.up(key);
  };
  await figure.run((element) => element.pointAt(0.5, 0.5));
  await reads('a', CENTRES[5]);
  await reads('b', CENTRES[0]);
  await reads('speed', 0.5);

  // It bounces: it rises, and later falls.
  await eventually(async () => (await number('morph')) > 0.7, true);
  await eventually(async () => (await number('morph')) < 0.6, true);

  await keyboard.press('Space');
  await eventually(() => figure.control('automatic').isChecked(), false);
  const stopped = await number('morph');
  await frames(figure.page, 5);
  assert.equal(await number('morph'), stopped);

  for (const [index, centre] of CENTRES.entries()) {
    await keyboard.press(`Digit${index + 1}`);
    await keyboard.press(`Shift+Digit${6 - index}`);
    await reads('a', centre);
    await reads('b', CENTRES[5 - index]);
    assert.equal(await figure.control('shapeA').inputValue(), SHAPES[index]);
    assert.equal(await figure.control('shapeB').inputValue(), SHAPES[5 - index]);
  }

  await holdUntil('ArrowLeft', 'morph', 0);
  await reads('dist', CENTRES[5]);
  await holdUntil('ArrowRight', 'morph', 1);
  await reads('dist', CENTRES[0]);
  await holdUntil('ArrowDown', 'speed', 0);
  await holdUntil('ArrowUp', 'speed', 5);

  // The circle's rim is 30.3 pixels from the centre. 3 pixels further out there is only glow.
  const brightness = async (x: number) => Math.max(...(await figure.color(x / 101, 0.5)));
  await eventually(async () => (await brightness(83.5)) > 90, true);
  await keyboard.press('g');
  await eventually(async () => (await brightness(83.5)) < 30, true);
  const green = async () => Number((await figure.color(80.5 / 101, 0.5))[1]);
  await eventually(async () => (await green()) > 190, true);
  await keyboard.press('o');
  await eventually(async () => (await green()) < 130, true);
  assertNear([await number('glow'), await number('outline')], [0, 0], 0);

  await keyboard.press('Space');
  await eventually(async () => (await number('morph')) < 0.9, true);

  // A further click pins a pixel and stops the clock. Switching Automatic on starts it again.
  await figure.part('picture').click();
  await eventually(() => figure.run(({ playing }) => playing), false);
  await keyboard.press('Space');
  await keyboard.press('Space');
  const pinnedAt = await number('morph');
  await eventually(async () => (await number('morph')) !== pinnedAt, true);
});
