// Marks, plots and explanations in a live figure. Places are worked out here, from the shaders'
// own formulas and the picture's box.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Locator } from 'playwright-core';

import type { FragScope } from '../../web/element/element.ts';
import { manualExamples } from '../web/site_folder.ts';
import { seriousFindings } from './accessibility.ts';
import { type FigureOnPage, useFigures, withoutDeferredPart } from './figure_page.ts';
import { assertNear, eventually, frames, type Spot } from './harness.ts';

const QUAD = `#version 300 es
uniform vec2 resolution;
uniform float turn; // @range 0 6.3 @default 0.6
uniform vec3 view;  // @view
out vec2 uv;
void main() {
  uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  vec2 corner = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * ((uv - 0.5) * vec2(2.0, 0.8));
  gl_Position = vec4((corner - view.xy) * view.z * resolution.y / resolution, 0.0, 1.0);
}`;
const TURNED = `#version 300 es
#pragma fragscope vertex "quad.vert"
precision highp float;
in vec2 uv; uniform float turn; uniform vec3 view;
uniform float reach; // @range 0 1 @default 0.2
out vec4 color;
void main() {
  vec2 centre = vec2(0.6, 0.4);
  vec2 foot = vec2(uv.x, 0.5);
  float dist = distance(uv, centre);
  float shade = smoothstep(0.0, reach, dist);
  color = vec4(vec3(shade), 1.0);
}`;

const { server, show } = await useFigures({
  'quad.vert': QUAD,
  'turned.frag': TURNED,
  'ball.frag': manualExamples()['ball.frag'] ?? '',
});
const turned = (attributes: string) =>
  `<frag-scope src="turned.frag" aspect="3/2" pixel="0.55 0.6" ${attributes}></frag-scope>`;
const MARKED = turned('marks="in uv; point centre; point foot; length uv, centre as dist"');

/** Where a point of the quad is on the page. */
async function placeOf(figure: FigureOnPage, [u = 0, v = 0]: number[]): Promise<Spot> {
  const [turn = 0] = await figure.read('turn');
  const [x, y] = [2 * (u - 0.5), 0.8 * (v - 0.5)];
  const [viewX = 0, viewY = 0, zoom = 1] = await figure.read('view');
  const box = await figure.box();
  const scale = (zoom * box.height) / 2;
  return [
    box.x + box.width / 2 + scale * (x * Math.cos(turn) - y * Math.sin(turn) - viewX),
    box.y + box.height / 2 - scale * (x * Math.sin(turn) + y * Math.cos(turn) - viewY),
  ];
}

const markOf = (figure: FigureOnPage, variable: string) =>
  figure.host.locator(`[part="mark"][data-variable="${variable}"]`);
const middleOf = (mark: Locator) =>
  mark.evaluate((element): Spot => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  });

async function assertMarksAreTrue(figure: FigureOnPage): Promise<void> {
  const [u = 0] = await figure.read('uv');
  assertNear(await middleOf(markOf(figure, 'centre')), await placeOf(figure, [0.6, 0.4]), 0.75);
  assertNear(await middleOf(markOf(figure, 'foot')), await placeOf(figure, [u, 0.5]), 0.75);
}

test('marks lie on a turned, stretched quad as it turns, pans and zooms', async (context) => {
  const figure = await show(context, MARKED, { deviceScaleFactor: 2 });
  await assertMarksAreTrue(figure);
  await figure.run((figure) => figure.setUniform('turn', 2.2));
  await figure.page.mouse.move(...(await placeOf(figure, [0.55, 0.45])));
  await assertMarksAreTrue(figure);
  await figure.page.keyboard.down('Control');
  for (let turn = 0; turn < 4; turn++) await figure.page.mouse.wheel(0, -30);
  await figure.page.keyboard.up('Control');
  await eventually(async () => ((await figure.read('view'))[2] ?? 0) > 1.5, true);
  await figure.drag(await figure.spot(0.5, 0.5), await figure.spot(0.45, 0.45));
  await frames(figure.page);
  await assertMarksAreTrue(figure);
});

test('marks follow a magnified picture, and a 3D one its camera', async (context) => {
  const figure = await show(
    context,
    `<frag-scope src="ball.frag" aspect="1" size="200 200" lens="0.55 0.55 2" uniforms="camera=0,0,4"
      marks="in eye, heading; point (0.5, 0.25, 1)"></frag-scope>`,
  );
  // A focal length of 2, at a depth of 3; and then from the side, at a depth of 3.5.
  const at = async (x: number, y: number) => {
    const box = await figure.box();
    return [box.x + ((1 + x) * box.width) / 2, box.y + ((1 - y) * box.height) / 2];
  };
  assertNear(await middleOf(figure.part('mark')), await at(1 / 3, 1 / 6), 0.75);
  await figure.run((figure) => {
    figure.removeAttribute('lens');
    figure.setUniform('camera', [Math.PI / 2, 0, 4]);
  });
  assertNear(await middleOf(figure.part('mark')), await at(-2 / 3.5, 0.5 / 3.5), 0.75);
});

test('marks, the plot and the values answer within the pointer’s own event', async (context) => {
  const plot = 'plot="over x from 0 to 1 at dist; curve smoothstep(0.0, reach, x) as shade"';
  const figure = await show(context, MARKED.replace('></', ` ${plot}></`));
  const [clientX, clientY] = await placeOf(figure, [0.3, 0.7]);
  const seen = await figure.part('stage').evaluate(
    (stage, point) => {
      stage.dispatchEvent(new PointerEvent('pointermove', { ...point, bubbles: true }));
      const root = stage.getRootNode() as ShadowRoot;
      const { x, width } = root
        .querySelector('[part="mark"][data-variable="foot"]')!
        .getBoundingClientRect();
      return { x: x + width / 2, plot: root.querySelector('[part="plot"]')?.textContent ?? '' };
    },
    { clientX, clientY },
  );
  assertNear([seen.x], (await placeOf(figure, [0.3, 0.5])).slice(0, 1), 2);
  assert.match(seen.plot, /dist = 0\.4[12].*shade = 1/);
});

test('a variable has one colour, and its mark and its code light each other', async (context) => {
  const figure = await show(context, MARKED.replace('></', ' theme="dark"></'));
  const word = figure.line(8).locator('[data-variable="centre"]');
  const colorOf = (each: Locator) => each.evaluate((element) => getComputedStyle(element).color);
  assert.equal(await colorOf(word), await colorOf(markOf(figure, 'centre')));
  assert.notEqual(await colorOf(word), await colorOf(markOf(figure, 'foot')));
  const lit = () =>
    figure.host
      .locator(':is([part="mark"], [part="line"] span)[data-highlighted]')
      .evaluateAll((all) =>
        all.map((each) => `${each.localName} ${each.getAttribute('data-variable')}`),
      );

  await word.hover();
  assert.deepEqual(await lit(), ['g centre', 'span centre', 'span centre']);
  await figure.page.mouse.move(0, 0);
  assert.deepEqual(await lit(), []);
  const [x, y] = await placeOf(figure, [0.6, 0.4]);
  await figure.page.mouse.move(x + 2, y + 2);
  assert.deepEqual(await lit(), ['g centre', 'span centre', 'span centre']);
});

test('the editor colours and lights marked variables too, through edits', async (context) => {
  const figure = await show(context, MARKED.replace('></', ' theme="dark" edit="open"></'));
  const words = figure.part('editor').locator('[data-variable="centre"]');
  const colorOf = (each: Locator) => each.evaluate((element) => getComputedStyle(element).color);
  assert.deepEqual(await words.allTextContents(), ['centre', 'centre']);
  assert.equal(await colorOf(words.first()), await colorOf(markOf(figure, 'centre')));
  await figure.host.locator('.cm-content').fill(TURNED.replace('reach, dist', 'centre.x, dist'));
  await eventually(() => words.count(), 3);
  await words.first().hover();
  assert.equal(await markOf(figure, 'centre').getAttribute('data-highlighted'), '');
  assert.equal(await words.last().getAttribute('data-highlighted'), '');
});

test('marks are described, and show in the loupe', async (context) => {
  const figure = await show(context, MARKED);
  assert.equal(
    await markOf(figure, 'centre').getAttribute('aria-label'),
    'Point centre at (0.6, 0.4)',
  );
  assert.equal(await figure.part('loupe').locator('[data-variable="dist"]').count(), 1);
  assert.equal(await figure.part('loupe').locator('[data-variable="centre"]').count(), 0);
  assert.deepEqual(await seriousFindings(figure.page), []);
});

test('an author is told of a missing name, but after an edit its mark just goes', async (context) => {
  const figure = await show(context, MARKED);
  const color = () => markOf(figure, 'dist').getAttribute('color');
  const before = await color();
  await figure.run(async (figure) => {
    figure.source = figure.source.replace('vec2 foot', 'vec2 toe');
    await figure.ready;
  });
  assert.equal(await figure.part('mark').count(), 2);
  assert.equal(await color(), before);
  assert.equal(await figure.part('notice').count(), 0);
  await figure.run((figure) => figure.setAttribute('marks', 'in uv; point lost; label uv, "<b>"'));
  assert.match(await figure.part('notice').innerText(), /point lost.*lost/);
  assert.equal(await figure.part('mark-label').textContent(), '<b>');
});

test('a figure loads the diagrams only when it needs them, and works if it cannot', async (context) => {
  server.requests.length = 0;
  const figure = await show(context, turned(''));
  assert.ok(!server.requests.includes('fragscope-diagrams.js'));
  await figure.run((figure) => figure.setAttribute('marks', 'in uv; point centre'));
  await eventually(() => figure.part('mark').count(), 1);
  await figure.host.evaluate(async (figure: FragScope) => {
    figure.remove();
    await new Promise((resolve) => setTimeout(resolve));
    document.body.append(figure);
    await figure.ready;
  });
  assert.equal(await figure.part('mark').count(), 1);

  withoutDeferredPart(context, server);
  const bare = await show(context, MARKED);
  assert.match(await bare.part('notice').innerText(), /Could not load fragscope-diagrams\.js/);
  assertNear(await bare.read('centre'), [0.6, 0.4], 1e-6);
});

test('with no set-up, a built-in draws itself and a vec2 shows as a point', async (context) => {
  const figure = await show(context, turned('uniforms="reach=1"'));
  const [dist = 0] = await figure.read('dist');
  await figure.line(11).getByText('smoothstep').hover();
  const value = (3 * dist ** 2 - 2 * dist ** 3).toPrecision(3);
  await figure
    .part('sketch')
    .getByText(`smoothstep = ${Number(value)}`)
    .waitFor();

  const box = (await figure.line(8).locator('code').boundingBox())!;
  // The ninth character is within `centre`.
  await figure.page.mouse.move(box.x + 9.5 * 7.8, box.y + box.height / 2);
  await eventually(() => figure.part('mark').count(), 1);
  assertNear(await middleOf(figure.part('mark')), await placeOf(figure, [0.6, 0.4]), 0.75);
  await figure.page.mouse.move(0, 0);
  assert.equal(await figure.part('mark').count(), 0);

  await figure.button('Edit').click();
  await figure.host.locator('.cm-content').getByText('distance').hover();
  await figure.part('sketch').getByText('How far apart').waitFor();
});
