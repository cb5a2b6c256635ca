// A mesh in a figure: its outline, its corners, the Vertex tab and stand-ins.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { seriousFindings } from './accessibility.ts';
import { codeLine, typeAfter } from './editing.ts';
import { type FigureOnPage, useFigures } from './figure_page.ts';
import { assertNear, eventually, onlyChromium, PHONE, touchDrag } from './harness.ts';

const { show } = await useFigures({
  'half.vert': `#version 300 es
out float height;
void main() {
  vec2 corner = vec2(gl_VertexID == 1, gl_VertexID == 2);
  height = 10.0 * float(gl_VertexID + 1);
  gl_Position = vec4(corner - 0.5, 0.0, 1.0);
}`,
  'half.frag': `#version 300 es
#pragma fragscope vertex "half.vert"
#pragma fragscope mesh 3
precision highp float;
in float height;
out vec4 color;
void main() { color = vec4(height / 40.0); }`,
  'unfed.frag': `#version 300 es
precision highp float;
in vec2 flow;
out vec4 color;
void main() { color = vec4(flow, 0.0, 1.0); }`,
});
const HALF = '<frag-scope src="half.frag" size="80 80" pixel="0.4 0.4"></frag-scope>';
const BULGE = '<frag-scope src="bulge.frag" size="96 96" pixel="0.55 0.6"></frag-scope>';

const mark = (figure: FigureOnPage, kind: string) =>
  figure.host.locator(`[part="mark"][data-kind="${kind}"]`);
const corner = (figure: FigureOnPage, number: number) =>
  figure.part('corners').getByRole('button', { name: new RegExp(`^${number} `) });

test('a varying opens into its corners, and each into the vertex stage’s run', async (t) => {
  const figure = await show(t, HALF);
  const outline = await mark(figure, 'winner').evaluate((element: SVGGraphicsElement) => {
    const { left, top } = element.ownerSVGElement?.getBoundingClientRect() ?? new DOMRect();
    const { x, y, width, height } = element.getBBox();
    return [left + x, top + y, left + x + width, top + y + height];
  });
  assertNear(outline, [...(await figure.spot(0.25, 0.75)), ...(await figure.spot(0.75, 0.25))], 1);
  assert.equal(await figure.part('mark-label').count(), 0);

  await figure.line(5).locator('.cell').click();
  // The centre of pixel 32, 32 is 12.5 of the triangle's 40 along each of its sides.
  await eventually(
    () => figure.part('mark-label').allTextContents(),
    ['1 · 38%', '2 · 31%', '3 · 31%'],
  );
  await figure
    .part('tool')
    .getByRole('button', { name: /^Corner 2/ })
    .click();
  await eventually(() => figure.text(5), '20.000');
  assert.deepEqual(await figure.run(({ pass, line }) => [pass, line]), ['Vertex', 5]);

  await corner(figure, 3).click();
  await eventually(() => figure.text(5), '30.000');
  assert.match((await figure.part('corners').textContent()) ?? '', /vertex 2$/);
  assert.equal(await figure.run(({ state }) => state.pass), 'Vertex 3');
  await figure.button('Back').click();
  await eventually(() => figure.run(({ pass }) => pass), 'Image');
  await figure.button('Vertex').click();
  assert.deepEqual(await seriousFindings(figure.page), []);
});

test('the editor changes the vertex file, and its errors show there', async (t) => {
  const figure = await show(t, HALF.replace('size', 'pass="Vertex 2" edit="open" size'));
  await typeAfter(figure.page, 'height = 10.0', ' height *= 2.0');
  await eventually(() => figure.run(({ diagnostics }) => diagnostics[0]?.file), 'half.vert');
  await figure.page.keyboard.type(';');
  await eventually(() => figure.read('height'), [40]);
  await corner(figure, 1).click();
  await eventually(() => figure.read('height'), [20]);
  await figure.host.locator('.files button', { hasText: 'half.frag' }).click();
  await codeLine(figure.page, 'in float height').waitFor();
  assert.equal(await figure.run(({ pass }) => pass), 'Image');
});

test('a stand-in says so, is set from its mark, and goes back', async (t) => {
  const figure = await show(t, '<frag-scope src="unfed.frag" size="40 40"></frag-scope>');
  assert.equal(await figure.run((own) => own.read('flow')?.standIn), true);
  await figure.line(3).locator('[part="stand-in"]').click();
  await figure.control('flow').fill('1');
  await eventually(async () => (await figure.color(0.1, 0.1))[0], 255);
  assert.equal(await figure.part('stand-in').count(), 0);
  assert.match((await figure.run(({ state }) => state.uniforms)) ?? '', /^flow=1 /);
  await figure.button('Unset').click();
  await figure.part('stand-in').waitFor();
  assert.equal(await figure.part('control').count(), 0);
});

test('the mouse and the keys orbit a mesh, and Reset puts the camera back', async (t) => {
  const figure = await show(t, BULGE);
  const view = () => figure.run(({ state }) => state.uniforms);
  await figure.drag(await figure.spot(0.5, 0.5), await figure.spot(0.7, 0.5));
  await figure.pointAt(0.5, 0.5);
  // The sphere has turned with the pointer, so what was on its left now faces the reader.
  assert.ok(Number((await figure.read('vNormal'))[0]) < -0.2);
  await figure.button('Reset').click();
  assert.equal(await view(), undefined);
  await figure.part('picture').press('Control+ArrowLeft');
  assert.match((await view()) ?? '', /^camera=/);
});

test(
  'on a phone a finger orbits, and the corners fit',
  onlyChromium('it needs touches'),
  async (t) => {
    const figure = await show(t, BULGE, { ...PHONE, deviceScaleFactor: 1 });
    await touchDrag(figure.page, [await figure.spot(0.2, 0.2), await figure.spot(0.5, 0.2)]);
    assert.match((await figure.run(({ state }) => state.uniforms)) ?? '', /^camera=/);
    await figure.button('Vertex').tap();
    await corner(figure, 3).waitFor();
    assert.ok(await figure.part('passes').evaluate((row) => row.scrollWidth <= row.clientWidth));
  },
);
