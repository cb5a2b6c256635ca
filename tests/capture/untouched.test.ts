// A page's GL state, errors and pictures are the same without the script, with it, and after a capture.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';

import { ROOT, useBrowser } from '../browser/harness.ts';
import { canvasOf, captureAt, drawsIn, openScene } from './pages.ts';

const open = useBrowser();

/** Runs in the page. It asks every getter about every constant, so it knows nothing of the script. */
function stateOf(canvas) {
  const gl = canvas.getContext('webgl2') ?? canvas.getContext('webgl');
  const errors = [];
  for (let error; (error = gl.getError());) errors.push(error);
  const objects = [];
  const plain = (value) => {
    if (ArrayBuffer.isView(value)) return [...value];
    if (!value || typeof value !== 'object' || Array.isArray(value)) return value;
    if (!objects.includes(value)) objects.push(value);
    return `${value.constructor.name} ${objects.indexOf(value)}`;
  };
  const constants = new Set([0x84fe /* Anisotropy. */, 0x85b5 /* WebGL 1's vertex array. */]);
  for (const name in gl) if (typeof gl[name] === 'number') constants.add(gl[name]);
  const state = {};
  const answered = new Map();
  const askAll = (getter, ...first) => {
    const candidates = answered.get(getter) ?? [...constants];
    const valid = candidates.filter((constant) => {
      if (constant === gl.MAX_SERVER_WAIT_TIMEOUT) return false;
      state[`${getter} ${where} ${first.map(plain)} ${constant}`] = plain(
        gl[getter]?.(...first, constant),
      );
      return answered.has(getter) || !gl.getError();
    });
    answered.set(getter, valid);
  };
  let where = '';
  askAll('getParameter');
  for (let index = 0; index < 8; index++) askAll('getVertexAttrib', index);
  const active = gl.getParameter(gl.ACTIVE_TEXTURE);
  for (let unit = 0; unit < 16; unit++) {
    where = unit;
    gl.activeTexture(gl.TEXTURE0 + unit);
    for (const shape of ['2D', 'CUBE_MAP', '3D', '2D_ARRAY']) {
      const texture = gl[`TEXTURE_${shape}`] && gl.getParameter(gl[`TEXTURE_BINDING_${shape}`]);
      state[`texture ${unit} ${shape}`] = plain(texture);
      if (texture) askAll('getTexParameter', gl[`TEXTURE_${shape}`]);
    }
    if (!gl.SAMPLER_BINDING) continue;
    state[`sampler ${unit}`] = plain(gl.getParameter(gl.SAMPLER_BINDING));
    for (const part of ['BINDING', 'START', 'SIZE'])
      state[`block ${unit} ${part}`] = plain(
        gl.getIndexedParameter(gl[`UNIFORM_BUFFER_${part}`], unit),
      );
  }
  gl.activeTexture(active);
  while (gl.getError());
  return { errors, state };
}

/** Draws between two mistakes of the page's own. */
async function drawFrame(page, isCaptured) {
  const canvas = canvasOf(page);
  await canvas.evaluate(async (canvas, isCaptured) => {
    const gl = canvas.getContext('webgl2') ?? canvas.getContext('webgl');
    gl.enable(12345);
    const coming = isCaptured && globalThis.fragscopeCapture.at(canvas, 100, 80);
    globalThis.draw();
    gl.lineWidth(-1);
    await coming;
  }, isCaptured);
  const { errors, state } = await canvas.evaluate(stateOf);
  return { errors: errors.sort(), state, picture: (await canvas.screenshot()).toString('base64') };
}

for (const scene of ['bare#webgl1', 'bare#webgl2', 'bare#fates2', 'three#bloom']) {
  test(`${scene} is left as it was`, async (t) => {
    const [bare, watched] = [await open(t), await open(t)];
    await openScene(bare, scene, { script: '' });
    await openScene(watched, scene, {
      script:
        '<script src="fragscope-capture.js"></script><script>fragscopeCapture.button = false</script>',
    });
    for (const isCaptured of [false, true, false]) {
      const expected = await drawFrame(bare, false);
      assert.ok(expected.errors.length > 0 && Object.keys(expected.state).length > 500);
      assert.deepEqual(await drawFrame(watched, isCaptured), expected);
    }
  });
}

test('a query counts, and feedback records, what they would without a capture', async (t) => {
  const page = await open(t);
  await openScene(page, 'bare#feedback2');
  const results = () => page.evaluate(() => globalThis.results());
  const expected = { written: 1, passed: 0, heights: [1, 2, 3, 0, 0, 0] };
  assert.deepEqual(await results(), expected);
  await captureAt(page, 200, 20);
  assert.deepEqual(await results(), expected);
});

test('a draw that WebGL refuses keeps its error, and is said to have been refused', async (t) => {
  const page = await open(t);
  await openScene(page, 'bare#fates2');
  await page.evaluate(() => {
    const { gl, draw } = globalThis;
    globalThis.draw = () => {
      draw();
      gl.drawArrays(gl.TRIANGLES, 0, -3);
    };
  });
  const path = await captureAt(page, 120, 80);
  const errors = await page.evaluate(() => [globalThis.gl.getError(), globalThis.gl.getError()]);
  assert.deepEqual(errors, [0x0501, 0]);
  assert.ok(drawsIn(path)[7].gaps.includes('WebGL refused this draw, with INVALID_VALUE.'));
  assert.equal(JSON.parse(readFileSync(path, 'utf8')).state.draw, '5');
});

test('the script is under 15 KB gzipped', () => {
  const { length } = gzipSync(readFileSync(join(ROOT, 'dist/fragscope-capture.js')));
  assert.ok(length < 15_000, `it is ${length} bytes`);
});
