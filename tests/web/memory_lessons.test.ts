// What "Shaders that remember" says of its figures, against Life and distances worked out here.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import type { Settings } from '../../web/element/attributes.ts';
import { openShader } from '../../web/node/shader.ts';
import { ROOT } from './site_folder.ts';

type Pixel = [x: number, y: number];

const ESSAY = readFileSync(join(ROOT, 'essays/shaders-that-remember.md'), 'utf8');
const SEEDS: Pixel[] = [
  [15, 3],
  [11, 11],
  [29, 8],
];

function inputOf(figure: string): string {
  return new RegExp(`^::: figure ${figure}$[^]*?^input: (.*(\n  .*)*)`, 'm').exec(ESSAY)?.[1] ?? '';
}

/** Its channels are bytes. */
async function pictureOf(name: string, frame: number, settings: Settings = {}) {
  const shader = await openShader(join(ROOT, `shaders/lessons/memory/${name}.frag`), {
    attributes: { pass: 'Buffer A', frame: `${frame}`, ...settings },
  });
  assert.deepEqual([shader.diagnostics, shader.problems], [[], []]);
  const { width, height } = shader.frameSize;
  const { rgba } = shader.render(width, height);
  const pixels = Array.from({ length: width * height }, (_, at): Pixel => [
    at % width,
    Math.floor(at / width),
  ]);
  const at = ([x, y]: Pixel, channel = 0) =>
    rgba[4 * ((height - 1 - y) * width + x) + channel] ?? NaN;
  const steps = (pixel: Pixel) => shader.probe(...pixel).steps;
  return {
    ...{ width, height, pixels, at },
    lit: (channel = 0) => pixels.filter((pixel) => at(pixel, channel) > 127),
    read: (pixel: Pixel, name: string) =>
      Number(steps(pixel).findLast((step) => step.name === name)?.value[0]),
  };
}

type Picture = Awaited<ReturnType<typeof pictureOf>>;

function afterLife(
  { width, height, pixels }: Picture,
  start: Pixel[],
  generations: number,
): Pixel[] {
  let cells = start;
  for (let generation = 0; generation < generations; generation++) {
    const alive = new Set(cells.map(String));
    const isAlive = (x: number, y: number) =>
      alive.has(`${(x + width) % width},${(y + height) % height}`);
    cells = pixels.filter(([x, y]) => {
      const block = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].filter((dy) => isAlive(x + dx, y + dy)));
      return block.length === 3 || (block.length === 4 && isAlive(x, y));
    });
  }
  return cells;
}

const distanceTo = (places: Pixel[], [x, y]: Pixel) =>
  Math.min(...places.map(([u, v]) => Math.hypot(x - u, y - v)));

test('a glider has its shape again after four generations, one cell down and to the right', async () => {
  const [start, end] = [await pictureOf('rule', 0), await pictureOf('rule', 4)];
  assert.equal(start.lit().length, 5);
  assert.deepEqual(
    end.lit(),
    start.lit().map(([x, y]) => [x + 1, y - 1]),
  );
  // By then it has gone round an edge.
  assert.deepEqual((await pictureOf('rule', 27)).lit(), afterLife(start, start.lit(), 27));
});

test('what is sprayed follows the rule of Life, once in six frames, and lives on', async () => {
  const input = inputOf('life');
  const sprayed = await pictureOf('life', 11, { input });
  const later = await pictureOf('life', 130, { input });
  assert.deepEqual(later.lit(), afterLife(sprayed, sprayed.lit(), 20));
  assert.ok(afterLife(sprayed, later.lit(), 100).length > 50);
});

test('the mended fleet flies three cells, and the broken one is no Life', async () => {
  const start = await pictureOf('fleet', 0);
  assert.equal(start.lit().length, 6 * 5);
  const flown = start.lit().map(([x, y]) => [x + 3, y - 3]);
  assert.deepEqual((await pictureOf('fleet_solution', 12)).lit(), flown);
  assert.notDeepEqual((await pictureOf('fleet', 1)).lit(), afterLife(start, start.lit(), 1));
});

test('a fade by the frame differs between the lanes, and one by the second does not', async () => {
  // The spark's last frame over column 39 is 44, which all three lanes draw.
  const lanes = async (name: string) => {
    const picture = await pictureOf(name, 52);
    return [40, 24, 8].map((y) => picture.at([39, y]));
  };
  const after = (...fades: number[]) => fades.map((count) => Math.round(255 * 0.9 ** count));
  assert.deepEqual(await lanes('rates'), after(8, 4, 2));
  assert.deepEqual(await lanes('rates_solution'), after(8, 8, 8));
});

test('in 8 bits a fade sticks where it takes off less than half a level', async () => {
  for (const keep of [0.88, 0.97]) {
    const picture = await pictureOf('bytes', 240, { uniforms: `keep=${keep}` });
    assert.equal(picture.read([20, 8], 'level'), Math.floor(0.5 / (1 - keep)));
  }
});

test('news of one seed reaches 1, 2, 8, 32, 128 and then all 512 pixels', async () => {
  const counts = [];
  for (let frame = 0; frame <= 5; frame++)
    counts.push((await pictureOf('flood', frame, { uniforms: 'seeds=1' })).lit(2).length);
  assert.deepEqual(counts, [1, 2, 8, 32, 128, 512]);
});

test('the pink pixels are the six that the flood gets wrong, and one more round mends some', async () => {
  const wrongAt = async (frame: number) => {
    const picture = await pictureOf('misses', frame, { pass: 'Image' });
    const wrong = picture.pixels.filter(
      (pixel) => Math.abs(picture.read(pixel, 'flooded') - distanceTo(SEEDS, pixel)) > 1e-4,
    );
    const pink = picture.lit().filter((pixel) => picture.at(pixel, 1) < 127);
    assert.deepEqual(pink, wrong);
    return wrong;
  };
  const wrong = await wrongAt(5);
  assert.equal(wrong.length, 6);
  assert.ok(wrong.every(([x, y]) => x < 4 && y < 2));
  assert.equal((await wrongAt(6)).length, 4);
});

test("the drawing's field is its distance, but for a few pixels that are nearly right", async () => {
  const input = inputOf('field');
  const ink = (await pictureOf('field', 23, { input })).lit();
  const field = await pictureOf('field', 23, { input, pass: 'Image' });
  // Probing them all takes seconds.
  const sample = field.pixels.filter((_, at) => at % 7 === 0);
  const errors = sample.map((pixel) => field.read(pixel, 'dist') - distanceTo(ink, pixel));
  assert.ok(ink.length > 100);
  assert.ok(errors.every((error) => error > -1e-4 && error < 0.5));
  assert.ok(errors.filter((error) => error > 1e-4).length < 0.01 * errors.length);
});

test('the NaN is born in one pixel of frame 32, and spreads by a pixel a frame', async () => {
  for (const frame of [31, 32, 50]) {
    const picture = await pictureOf('smoke', frame, { pass: 'Image' });
    const black = picture.pixels.filter((pixel) => picture.at(pixel, 2) === 0);
    const diamond = picture.pixels.filter(
      ([x, y]) => Math.abs(x - 48) + Math.abs(y - 32) <= frame - 32,
    );
    assert.deepEqual(black, diamond);
  }
});
