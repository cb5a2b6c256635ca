// The four lessons against geometry worked out here, over the whole range of their sliders.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test, type TestContext } from 'node:test';

import { openShader } from '../../web/node/shader.ts';
import { ROOT } from './site_folder.ts';

const SIZE = { width: 300, height: 200 };
const LINE = `vertexColor scaledTextureCoord pointA pointB inverseLineLengthSq edgeDist edgeSharpness
  linearGradientColor t projection sigDist opacity fragColor`;
const DASHED = `${LINE} lineLengthSq dashLength dashPhase x xBucket dashWave dashOpac`;
const VARIABLES = {
  circle: 'vertexColor pos pointA radius edgeDist edgeSharpness p distA sigDist opacity fragColor',
  line: `${LINE} textureCoord widthToHeightRatio`,
  dashed_line: DASHED,
  rounded_dashes: `${DASHED} dashBucket rDashHeadOffset rDashHeadPeriod rDashHead rDistance
    lDashHeadOffset lDashHeadPeriod lDashHeadCoord lDistance`,
};

// A is pixel (70, 40) and B is (230, 160): 200 pixels apart, and the line is 20 pixels thick.
const SLANTED = 'handleA=-0.8,-0.6; handleB=0.8,0.6; thickness=0.2';

async function open(context: TestContext, name: string, uniforms = '', time = 0) {
  const attributes = { uniforms, time: String(time) };
  const shader = await openShader(join(ROOT, `shaders/lessons/${name}.frag`), {
    attributes,
    size: SIZE,
  });
  context.after(() => shader.close());
  assert.deepEqual([shader.diagnostics, shader.problems], [[], []]);
  return {
    shader,
    at(x: number, y: number) {
      const { steps, color, hazards } = shader.probe(x, y);
      assert.deepEqual(hazards, []);
      const value = (name: string) =>
        steps.findLast((step) => step.name === name)?.value.map(Number) ?? [];
      return { value, color: color.map(Number), alpha: Number(color[3]) };
    },
  };
}

/** Pixels of SLANTED's quad, with their places along and across it from A, in thicknesses. */
function* pixelsOnLine() {
  for (let x = 60; x < 240; x += 3) {
    for (let y = 30; y < 170; y += 3) {
      const [dx, dy] = [x + 0.5 - 70, y + 0.5 - 40];
      const [along, across] = [(0.8 * dx + 0.6 * dy) / 20, (0.8 * dy - 0.6 * dx) / 20];
      if (along > 0 && along < 10 && Math.abs(across) < 0.48) yield { x, y, along, across };
    }
  }
}

function near(actual: number | undefined, expected: number, tolerance = 2e-3): void {
  assert.ok(Math.abs((actual ?? NaN) - expected) <= tolerance, `${actual} is not ${expected}`);
}

for (const [name, names] of Object.entries(VARIABLES)) {
  test(`${name} describes each of its variables`, async (context) => {
    const { variables } = (await open(context, name)).shader;
    const described = variables.filter(({ comment }) => comment).map(({ name }) => name);
    assert.deepEqual(
      names.split(/\s+/).filter((name) => !described.includes(name)),
      [],
    );
  });

  test(`${name} survives zero lengths and widths`, async (context) => {
    const zeros = name === 'circle' ? 'size=0' : 'handleA=0,0; handleB=0,0';
    const dash = name.includes('dash') ? '; dashLength=0' : '';
    const { color } = (await open(context, name, `${zeros}; edgeSharpness=0${dash}`)).at(151, 101);
    assert.ok(color.every(Number.isFinite));
  });
}

test("the circle's fade ends at edgeDist and is edgeSharpness wide", async (context) => {
  const circle = await open(context, 'circle', 'size=1; edgeDist=0.805; edgeSharpness=0.2');
  assert.deepEqual(circle.at(209, 100).value('p'), [209.5, 100.5]);
  near(circle.at(209, 100).alpha, 1, 0);
  near(circle.at(220, 100).alpha, 0.5);
  near(circle.at(230, 100).alpha, 0, 0);
});

test("the line's pure colours fall off it, and the dashed lessons mend that", async (context) => {
  for (const name of ['line', 'dashed_line', 'rounded_dashes']) {
    const lesson = await open(context, name, SLANTED);
    for (const { x, y, along, across } of pixelsOnLine()) {
      const { value, color } = lesson.at(x, y);
      near(value('t')[0], along / 10);
      near(value('sigDist')[0], Math.abs(across));
      near(color[1], name === 'line' ? (along + 0.5) / 11 : along / 10);
    }
  }
});

test('a dash is dashLength long, measured from A, and moves towards B', async (context) => {
  // A quarter turn of the phase is half a dash.
  const dashed = await open(
    context,
    'dashed_line',
    `${SLANTED}; dashLength=1.25; dashSpeed=1`,
    Math.PI / 2,
  );
  for (const { x, y, along } of pixelsOnLine()) {
    const { value } = dashed.at(x, y);
    const periods = (along - 0.625) / 2.5;
    near(value('dashCount')[0], 4);
    near(value('xBucket')[0], periods);
    if (Math.abs(2 * periods - Math.round(2 * periods)) < 0.005) continue;
    assert.deepEqual(value('dashOpac'), [periods - Math.floor(periods) < 0.5 ? 1 : 0]);
  }
});

for (const dashLength of [0.2, 0.5, 0.9, 1, 1.1, 2, 4]) {
  test(`dashes ${dashLength} long are capsules, and their centres read true`, async (context) => {
    for (const edgeDist of [0.2, 0.5]) {
      const uniforms = `${SLANTED}; dashLength=${dashLength}; edgeDist=${edgeDist}; edgeSharpness=0.002`;
      const rounded = await open(context, 'rounded_dashes', uniforms);
      const radius = Math.min(edgeDist, dashLength / 2);
      let lit = 0;
      for (const { x, y, along, across } of pixelsOnLine()) {
        const start = 2 * dashLength * Math.round((along - dashLength / 2) / (2 * dashLength));
        const [left, right] = [start + radius, start + dashLength - radius];
        const dist = Math.hypot(Math.max(left - along, along - right, 0), across) - radius;
        if (Math.abs(dist) < 0.005) continue;
        const { value, alpha } = rounded.at(x, y);
        assert.equal(alpha, dist < 0 ? 1 : 0);
        if (dist > 0) continue;
        lit++;
        near(value('lDashHeadCoord')[0], 0.5 + left);
        near(value('rDashHead')[0], 0.5 + right);
        near(value('rDistance')[0], Math.hypot(along - right, across));
      }
      assert.ok(lit > 10);
    }
  });
}

test('folding gives the exact distance to the nearest of the dashes', async (context) => {
  const uniforms = 'pointA=-0.8,-0.6; pointB=0.82,0.615; period=0.5; halfLength=0.1; radius=0.08';
  const capsules = await open(context, 'capsule_dashes', uniforms);
  for (let pixel = 0; pixel < 300 * 200; pixel += 197) {
    const [x, y] = [pixel % 300, Math.floor(pixel / 300)];
    const [dx, dy] = [(x + 0.5 - 70) / 100, (y + 0.5 - 40) / 100];
    const toDash = (centre: number) =>
      Math.hypot(Math.max(Math.abs(0.8 * dx + 0.6 * dy - centre) - 0.1, 0), 0.8 * dy - 0.6 * dx);
    near(
      capsules.at(x, y).value('dist')[0],
      Math.min(...[0, 0.5, 1, 1.5, 2].map(toDash)) - 0.08,
      1e-5,
    );
  }
});
