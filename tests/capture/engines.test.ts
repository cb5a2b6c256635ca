// Captures of scenes in each engine, run again on the CPU and the GPU, against screenshots of their pages.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { assertNear, useBrowser } from '../browser/harness.ts';
import { ask, captureAt, drawsIn, fragscope, HEIGHT, openScene, screenOf, WIDTH } from './pages.ts';

const open = useBrowser();

/** With a pixel that some draw writes, and the least number of draws. */
const SCENES = {
  'three#standard': [[120, 90], 3],
  'three#instancing': [[100, 70], 1],
  'three#skinning': [[120, 70], 1],
  'three#bloom': [[120, 80], 10],
  fiber: [[150, 80], 2],
  babylon: [[160, 70], 2],
  pixi: [[80, 90], 3],
  p5: [[175, 80], 2],
  'bare#webgl1': [[60, 80], 2],
  'bare#webgl2': [[100, 60], 1],
};

/** Of 255. A step this high between two pixels of the screenshot is an edge. */
const EDGE = 16;
const bytesOf = (color) =>
  [...color].slice(0, 3).map((each) => 255 * Math.min(Math.max(each, 0), 1));

/** `options` choose where the draws are run again. */
async function compare(path, screen, ...options) {
  const draws = drawsIn(path).filter(({ isOnCanvas }) => isOnCanvas);
  const pictures = new Map();
  for (const { number } of draws) {
    await fragscope('render', path, '--draw', number, ...options, '-o', `${path}.f32`);
    pictures.set(number, new Float32Array(new Uint8Array(readFileSync(`${path}.f32`)).buffer));
  }
  const writerAt = (x, y) => draws.findLast(({ wrote }) => wrote(x, y))?.number;
  const gap = (a, b) => Math.max(...a.map((each, at) => Math.abs(each - b[at])));
  const around = Array.from({ length: 9 }, (_, at) => [(at % 3) - 1, Math.floor(at / 3) - 1]);
  const counts = { sampled: 0, matching: 0 };
  for (let y = 1; y < HEIGHT - 1; y++) {
    for (let x = 1; x < WIDTH - 1; x++) {
      const [writer, shown] = [writerAt(x, y), screen(x, y)];
      const isEdge = ([dx, dy]) =>
        writerAt(x + dx, y + dy) !== writer || gap(screen(x + dx, y + dy), shown) > EDGE;
      if (!writer || around.some(isEdge)) continue;
      const color = pictures
        .get(writer)
        .subarray(4 * (y * WIDTH + x))
        .subarray(0, 3);
      counts.sampled++;
      if (gap(bytesOf(color), shown) <= 2) counts.matching++;
    }
  }
  return counts;
}

for (const [scene, [[x, y], leastDraws]] of Object.entries(SCENES)) {
  test(`${scene}: the probed colour is the page's`, async (t) => {
    const page = await open(t);
    await openScene(page, scene);
    const before = await page.screenshot();
    const path = await captureAt(page, x, y);
    assert.ok(before.equals(await page.screenshot()), 'the capture changed the picture');
    const screen = await screenOf(page);

    const probe = await ask('probe', path, '--at', `${x},${y}`);
    assertNear(bytesOf(probe.color), screen(x, y), 2);
    assert.equal(probe.capture.verdict, 'agrees');
    const draws = drawsIn(path);
    assert.ok(draws.length >= leastDraws, `only ${draws.length} draws`);
    assert.deepEqual(
      draws.flatMap(({ gaps }) => gaps),
      [],
    );

    for (const [side, options] of Object.entries({ CPU: ['--cpu'], GPU: [] })) {
      const { sampled, matching } = await compare(path, screen, ...options);
      const result = `${matching} of ${sampled} pixels match on the ${side}`;
      t.diagnostic(result);
      assert.ok(sampled > 2000 && matching >= 0.99 * sampled, result);
    }
  });
}
