// What is refused, and what is named as missing.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { press } from '../browser/editing.ts';
import { onlyChromium, useBrowser } from '../browser/harness.ts';
import { ask, captureAt, drawsIn, openScene, screenOf, server } from './pages.ts';

const open = useBrowser();

/** `after` runs in the page, at the end of each frame of the seven squares. */
async function openSquares(t, after = () => {}) {
  const page = await open(t);
  await openScene(page, 'bare#fates2');
  await page.evaluate(`{ const squares = draw; draw = () => (squares(), (${after})(gl)); }`);
  return page;
}

test('the writer of a pixel is the last draw to pass, though it changed nothing', async (t) => {
  const page = await openSquares(t);
  const { capture } = await ask('probe', await captureAt(page, 24, 144), '--at', '24,144');
  assert.deepEqual([capture.draw, capture.page], [1, [0, 0, 0, 1]]);
});

test('a pixel that no draw wrote, or that is outside, is refused', async (t) => {
  const page = await openSquares(t);
  await assert.rejects(captureAt(page, 5, 5), /No draw of the frame wrote pixel 5, 5\./);
  await assert.rejects(captureAt(page, 240, 0), /outside the canvas, which is 240 × 160/);
  await assert.rejects(captureAt(page, NaN, 0), /outside the canvas/);
  assert.equal(drawsIn(await captureAt(page, 120, 80)).length, 7);
});

test('a script that came after the context says so', async (t) => {
  const page = await open(t);
  await openScene(page, 'bare#fates2', { script: '' });
  await page.addScriptTag({ url: `${server.url}fragscope-capture.js` });
  await assert.rejects(captureAt(page, 120, 80), /Load the script before any other/);
  await page.keyboard.press('Alt+Shift+F');
  await page.getByText('made after the capture script ran').waitFor();
});

test('a frame of too many draws is refused, and the page runs on', async (t) => {
  const page = await openSquares(t, (gl) => {
    gl.viewport(0, 0, 1, 1);
    for (let count = 0; count < 4000; count++) gl.drawArrays(gl.POINTS, 0, 1);
    gl.clearColor(0, 1, 0, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
  });
  await press(page, 'Inspect a pixel');
  await page.evaluate(() => globalThis.draw());
  await page.getByText('more draws in a frame than the limit of 4000.').waitFor();
  await press(page, 'Close');
  assert.deepEqual((await screenOf(page))(120, 80), [0, 255, 0]);
  assert.equal(await page.evaluate(() => globalThis.gl.getError()), 0);
});

test('after such a frame, the next is refused at its first draw', async (t) => {
  const page = await openSquares(t);
  await page.evaluate(() => {
    for (let count = 0; count < 4001; count++) globalThis.gl.drawArrays(0, 0, 0);
  });
  await assert.rejects(captureAt(page, 120, 80), /limit of 4000/);
  assert.equal(drawsIn(await captureAt(page, 120, 80)).length, 7);
});

test('a frame that holds too much is refused before it is read, and the next is not', async (t) => {
  const page = await open(t);
  await openScene(page, 'bare#webgl2');
  const before = await screenOf(page);
  // In a capture each of its texels takes 16 bytes, which makes 576 MiB.
  await page.evaluate(() => {
    const { gl } = globalThis;
    gl.activeTexture(gl.TEXTURE2);
    globalThis.small = gl.getParameter(gl.TEXTURE_BINDING_2D);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.R8I, 6144, 6144);
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
      gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
  });
  await assert.rejects(captureAt(page, 100, 60), /pass the limit of 512 MiB/);
  await page.evaluate(() => globalThis.gl.bindTexture(globalThis.gl.TEXTURE_2D, globalThis.small));
  const { capture } = await ask('probe', await captureAt(page, 100, 60), '--at', '100,60');
  assert.equal(capture.verdict, 'agrees');
  assert.deepEqual((await screenOf(page))(100, 60), before(100, 60));
});

test('a frame in which the context is lost is refused', async (t) => {
  const page = await openSquares(t, (gl) => gl.getExtension('WEBGL_lose_context').loseContext());
  await assert.rejects(captureAt(page, 120, 80), /lost its WebGL context/);
});

test('what is not captured is named', onlyChromium('Firefox has no multi-draw'), async (t) => {
  const page = await openSquares(t, (gl) => {
    gl.depthRange(0, 0.5);
    gl.drawArrays(gl.TRIANGLE_FAN, 0, 4);
    gl.depthRange(0, 1);
    gl.disable(gl.DEPTH_TEST);
    gl.getExtension('WEBGL_multi_draw').multiDrawArraysWEBGL(gl.TRIANGLE_FAN, [0], 0, [4], 0, 1);
  });
  const path = await captureAt(page, 216, 144);
  assert.match(drawsIn(path)[7].gaps.join(), /depth range/);
  const { capture, steps } = await ask('probe', path, '--at', '216,144');
  assert.equal(capture.draw, 9);
  assert.match(capture.gaps.join(), /mesh could not be captured: `multiDrawArraysWEBGL`/);
  assert.deepEqual([capture.verdict, steps], ['unchecked', []]);
});
