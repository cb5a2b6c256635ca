// The letter's textures and the shaders of "Paths and letters", against geometry worked out here.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test, type TestContext } from 'node:test';
import { PNG } from 'pngjs';

import {
  OUTLINE,
  type Point,
  signedDistance,
  SIZE,
  textures,
} from '../../shaders/lessons/paths/letter.ts';
import { type OpenShader, openShader } from '../../web/node/shader.ts';
import { ROOT } from './site_folder.ts';

const FOLDER = join(ROOT, 'shaders/lessons/paths');
const SIDE = 240;

async function open(context: TestContext, name: string, uniforms = '') {
  const shader = await openShader(join(FOLDER, `${name}.frag`), {
    attributes: { uniforms },
    size: { width: SIDE, height: SIDE },
  });
  context.after(() => shader.close());
  assert.deepEqual([shader.diagnostics, shader.problems], [[], []]);
  return shader;
}

/** How far from the true outline, in texels, a shader's furthest wrong pixel lies. */
async function worstError(context: TestContext, name: string): Promise<number> {
  const { rgba } = (await open(context, name, 'stage=2')).render(SIDE, SIDE);
  let worst = 0;
  for (let row = 0; row < SIDE; row += 2) {
    for (let column = 0; column < SIDE; column += 2) {
      const texels = (pixels: number) => ((pixels + 0.5) * SIZE) / SIDE;
      const dist = signedDistance([texels(column), SIZE - texels(row)]);
      // The ink's blue is 204.
      const inked = Number(rgba[4 * (row * SIDE + column) + 2]) > 102;
      if (inked !== dist < 0) worst = Math.max(worst, Math.abs(dist));
    }
  }
  return worst;
}

test('the textures are what letter.ts writes', () => {
  for (const [name, { data }] of Object.entries(textures())) {
    assert.deepEqual(PNG.sync.read(readFileSync(join(FOLDER, name))).data, data, name);
  }
});

test("the letter's edges are closed, and share one channel at each corner", () => {
  for (const { channels, points } of OUTLINE) {
    const next = OUTLINE.find((edge) => `${edge.points[0]}` === `${points.at(-1)}`);
    assert.equal([...channels].filter((each) => next?.channels.includes(each)).length, 1);
  }
});

test('one channel loses the corners, and the median of three keeps them', async (context) => {
  assert.ok((await worstError(context, 'letter')) > 0.12);
  assert.ok((await worstError(context, 'sharp_letter')) < 0.06);
  const [one, three] = [await open(context, 'letter'), await open(context, 'sharp_letter')];
  for (const { points } of OUTLINE) {
    const [x = 0, y = 0] = points[0]?.map((texels) => Math.floor((texels * SIDE) / SIZE)) ?? [];
    const errorOf = (shader: OpenShader) => {
      const read = (name: string) =>
        shader
          .probe(x, y)
          .steps.findLast((step) => step.name === name)
          ?.value.map(Number) ?? [];
      return Math.abs(Number(read('dist')[0]) - signedDistance(read('place') as Point));
    };
    assert.ok(errorOf(one) > 0.1 && errorOf(three) < 0.02, `at ${points[0]}`);
  }
});

test('the formula and the search draw one curve, until it is straight', async (context) => {
  const differing = async (uniforms: string, rounds: number) => {
    const formula = (await open(context, 'cubic', uniforms)).render(SIDE, SIDE).rgba;
    const search = await open(context, 'newton', `rounds=${rounds}; ${uniforms}`);
    const { rgba } = search.render(SIDE, SIDE);
    return rgba.filter((level, at) => Math.abs(level - Number(formula[at])) > 8).length;
  };
  assert.ok((await differing('', 2)) > 100);
  assert.equal(await differing('', 4), 0);
  assert.equal(await differing('b=0.9,0.9', 12), 0);
  assert.ok((await differing('b=0,-0.5', 1)) > 1000);
  assert.ok((await differing('b=0.000001,-0.5', 1)) > 1000);
});

test('only the formula minds points in a row, or on top of each other', async (context) => {
  const names = 'polyline overlap mitre casteljau chords guess newton pace dashes'.split(' ');
  const trials = [
    ...names.flatMap((name) =>
      ['a=0,0; b=0,0; c=0,0', 'a=-0.5,0; b=0,0; c=0.5,0', 'a=-0.5,0; b=0.5,0; c=-0.5,0'].map(
        (points) => [name, name === 'newton' ? `${points}; rounds=12` : points],
      ),
    ),
    ['caps', 'a=0,0; b=0,0'],
    ['joins', 'angle=0'],
    ['joins', 'angle=180'],
  ];
  for (const [name = '', uniforms] of trials) {
    const shader = await open(context, name, uniforms);
    assert.deepEqual(shader.probe(130, 125).hazards, [], `${name} with ${uniforms}`);
  }
});
