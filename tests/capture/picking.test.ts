// A click on the frozen frame opens the pixel that the page showed there.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';

import { press } from '../browser/editing.ts';
import { assertNear, eventually, useBrowser } from '../browser/harness.ts';
import { freeze, frozen, pick, shownDraw, verdictOf } from './inspector.ts';
import { canvasOf, openScene } from './pages.ts';

const open = useBrowser();

/** The middle of all that has this colour on the screen. */
async function spotOf(page, color) {
  const { data, width } = PNG.sync.read(await page.screenshot());
  const found = [];
  for (let at = 0; at < data.length / 4; at++)
    if (color.every((level, channel) => data[4 * at + channel] === level)) found.push(at);
  const mean = (read) => found.reduce((sum, at) => sum + read(at), 0) / found.length;
  return [mean((at) => at % width), mean((at) => Math.floor(at / width)), found.length];
}

const STYLES = {
  mirrored: ['transform: scaleX(-1)', ''],
  fitted: [
    'width: 300px; height: 400px; object-fit: contain; object-position: 0 80%; padding: 30px 0 0 50px; border: 9px solid gray',
    '',
  ],
  'in a turned parent': ['margin: 60px; scale: 1 -1', 'width: 400px; height: 400px; rotate: 90deg'],
};

for (const [name, [own, parents]] of Object.entries(STYLES)) {
  test(`a canvas that is ${name}`, async (t) => {
    const page = await open(t);
    await openScene(page, 'bare#fates2');
    await page.addStyleTag({
      content: `html { background: teal } canvas { ${own} } body { ${parents} }`,
    });
    await page.evaluate(() => globalThis.draw());
    // Only the last draw is white.
    const [x, y, area] = await spotOf(page, [255, 255, 255]);
    const blended = await spotOf(page, [64, 0, 192]);
    assert.ok(area > 500);
    await freeze(page);
    assertNear((await spotOf(page, [64, 0, 192])).slice(0, 2), blended.slice(0, 2), 1);
    await page.mouse.click(x, y);
    await eventually(() => shownDraw(page), '7');
    const pixel = await page.locator('frag-scope').evaluate(({ pixel }) => [pixel.x, pixel.y]);
    assertNear(pixel, [216, 144], 2);
  });
}

test('a layer that adds nothing is clicked through, and Reset comes back to the click', async (t) => {
  const page = await open(t);
  await openScene(page, 'bare#layers2');
  await freeze(page);
  await pick(page, 50, 50);
  await eventually(() => shownDraw(page), '2');
  await press(page, 'Pick a pixel');
  await pick(page, 50, 140);
  await eventually(() => shownDraw(page), '1');

  await page.locator('.draw-list button').nth(1).click();
  await page.locator('[part=picture]').click();
  await press(page, 'Reset');
  await eventually(() => shownDraw(page), '1');
  await page.getByText('Pixel 50, 140').waitFor();
});

test("the page's colour is compared with a fragment's run, and not with a vertex's", async (t) => {
  const page = await open(t);
  await openScene(page, 'bare#layers2');
  await freeze(page);
  await pick(page, 50, 140);
  const matches = async () => /matches the page's/.test(await verdictOf(page));
  const showPass = (name) =>
    page.locator('frag-scope').evaluate((figure, pass) => (figure.pass = pass), name);
  await eventually(matches, true);
  await showPass('Vertex');
  await eventually(() => verdictOf(page), '');
  await showPass('Image');
  await eventually(matches, true);
});

test('a canvas at rest can be had beside one that moves', async (t) => {
  const page = await open(t);
  await openScene(page, 'bare#fates2');
  await page.addInitScript(() =>
    addEventListener('DOMContentLoaded', () => globalThis.addMoving()),
  );
  const addMoving = () =>
    (globalThis.addMoving = () => {
      const gl = document.body.appendChild(document.createElement('canvas')).getContext('webgl2');
      const program = gl.createProgram();
      for (const type of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
        const shader = gl.createShader(type);
        gl.shaderSource(shader, 'void main() {}');
        gl.compileShader(shader);
        gl.attachShader(program, shader);
      }
      gl.linkProgram(program);
      gl.useProgram(program);
      setInterval(() => gl.drawArrays(gl.TRIANGLES, 0, 3), 100);
    });
  await page.addInitScript(addMoving);
  await page.reload();

  await press(page, 'Inspect a pixel');
  await page.getByRole('button', { name: 'This canvas did not draw' }).click();
  await page.getByText('Waiting for the page to draw.').waitFor();
  await canvasOf(page).evaluate(() => globalThis.draw());
  await frozen(page);
  await press(page, 'Cancel');

  await press(page, 'Inspect a pixel');
  await page.getByRole('button', { name: 'This canvas did not draw' }).click();
  await press(page, 'Reload');
  await frozen(page);
  assert.equal(await page.getByRole('button', { name: 'The frozen frame' }).count(), 2);
  await pick(page, 120, 80);
  await eventually(() => shownDraw(page), '5');
});
