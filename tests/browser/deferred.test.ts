// What a figure does while the deferred part of the core is on its way, and when it never comes.
// A call into that part throws until then, which shows as a failure or as an error in the page.

import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';

import type { FragScope } from '../../web/element/element.ts';
import {
  allReady,
  FigureOnPage,
  HEAD,
  SCRIPT,
  useFigures,
  withoutDeferredPart,
} from './figure_page.ts';
import { eventually, frames } from './harness.ts';

const DIAGRAMS = 'fragscope-diagrams.js';

const ES = '#version 300 es\nprecision highp float;\n';
const BLUE = 'vec4(0.2, 0.4, 0.6, 1.0)';
const BLUE_BYTES = [51, 102, 153];
const FILLED = `out vec4 color;\nvoid main() { color = ${BLUE}; }`;

const PLAIN = {
  'es100.frag': `precision mediump float;
uniform vec2 u_resolution;
void main() {
  vec2 st = gl_FragCoord.xy / u_resolution;
  gl_FragColor = ${BLUE} + 0.0 * sqrt(st.x);
}`,
  'toy.frag': `float sdCircle(vec2 p, float r) { return length(p) - r; }
void mainImage(out vec4 c, vec2 p) {
  for (int i = 0; i < 3; i++) c = ${BLUE};
  c.a = 1.0 + 0.0 * fwidth(fract(sdCircle(p, 1.0)));
}`,
  'library.frag': `#include <sdf2d.glsl>
void mainImage(out vec4 c, vec2 p) { c = ${BLUE} * sdCircle(vec2(3.0, 0.0), 2.0); }`,
  'staged.frag': `${ES}#pragma fragscope vertex "quad.vert"
#include "blue.glsl"
in float share;
out vec4 color;
void main() { color = share * kBlue; }`,
};

/** Each is blue in the middle. */
const NEEDY = {
  'no_precision.frag': `void main() { vec4 blue = ${BLUE}; gl_FragColor = blue; }`,
  'sphere.frag': `${ES}#pragma fragscope vertex "mesh.vert"\n#pragma fragscope mesh sphere\n${FILLED}`,
  'instances.frag': `${ES}#pragma fragscope vertex "quad.vert"\n#pragma fragscope instances 2\n${FILLED}`,
  'twigl.frag': `o = ${BLUE} + 0.0 * vec4(FC.xy / r, t, 0);`,
  'godot.frag': `shader_type canvas_item;\nvoid fragment() { COLOR = ${BLUE}; }`,
  'p5.frag': `precision highp float;
varying vec2 vTexCoord;
void main() { gl_FragColor = ${BLUE} + 0.0 * vTexCoord.x; }`,
  'desktop.frag':
    '#version 330 core\nout vec4 color;\nvoid main() { color = vec4(1, 2, 3, 5) / 5; }',
  'three.frag': `varying vec3 vNormal;\nvoid main() { gl_FragColor = ${BLUE} * length(normalize(vNormal)); }`,
};

const FAULTY: Record<string, [text: string, message: RegExp]> = {
  'misspelt.frag': [`${ES}float f(float x) { return smoothstp(0.0, 1.0, x); }`, /'smoothstep'/],
  'arguments.frag': [`${ES}float x = sin(1.0, 2.0);`, /'sin' takes 1 argument/],
  'whole.frag': [`${ES}float x = 1;`, /write 1\.0 instead of 1/],
  'mixed.frag': [`${ES}float x = 2.0 * 1;`, /cannot combine float with int; write 1\.0/],
  'quote.frag': [`${ES}float x = “1.0”;`, /curly quote/],
  'reserved.frag': [`${ES}half x;`, /reserved word; in GLSL ES, write float/],
  'unclosed.frag': [`${ES}void main() {`, /never closed/],
  'empty.frag': [ES, /no 'void main\(\)', nor Shadertoy's/],
};

const TEXTS: Record<string, string> = {
  ...PLAIN,
  ...NEEDY,
  ...Object.fromEntries(Object.entries(FAULTY).map(([name, [text]]) => [name, text])),
  'blue.glsl': `const vec4 kBlue = ${BLUE};`,
  'quad.vert': `${ES}out float share;
void main() {
  share = 1.0;
  gl_Position = vec4(2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0, 0.0, 1.0);
}`,
  'mesh.vert': `${ES}in vec3 position;\nvoid main() { gl_Position = vec4(position, 1.0); }`,
};

const { server, newPage, show } = await useFigures(TEXTS);

const SMALL = 'size="16 16" layout="stack" paused';
const fetched = (name: string, more = '') =>
  `<frag-scope src="${name}" ${SMALL} ${more}></frag-scope>`;
const inline = (name: string) => `<frag-scope ${SMALL}>
  <script type="x-shader/x-fragment">${TEXTS[name]}</script>
  <script type="x-shader/x-include" data-name="quad.vert">${TEXTS['quad.vert']}</script>
  <script type="x-shader/x-include" data-name="mesh.vert">${TEXTS['mesh.vert']}</script>
</frag-scope>`;

/** Opens a page whose deferred script comes only on `release`. `heard` has each `sourcechange`. */
async function holdBack(t: TestContext, bodies: string[]) {
  const page = await newPage(t);
  const { promise: released, resolve: release } = Promise.withResolvers<void>();
  await page.route(`**/${DIAGRAMS}*`, (route) => released.then(() => route.continue()));
  await page.addInitScript(() =>
    addEventListener('sourcechange', ({ detail, target }) => {
      const errors = detail.diagnostics.filter(({ severity }) => severity === 'error');
      (target as HTMLElement).dataset.heard =
        `${(target as HTMLElement).dataset.heard ?? ''}${errors.length > 0 ? 'bad;' : 'good;'}`;
    }),
  );
  server.files.set('index.html', `${HEAD}${SCRIPT}<body>${bodies.join('')}`);
  const asked = page.waitForRequest(`**/${DIAGRAMS}*`);
  await page.goto(server.url, { waitUntil: 'domcontentloaded' });
  const figures = bodies.map((_, index) => new FigureOnPage(page, index));
  return { page, figures, asked, release };
}

const heard = (figure: FigureOnPage) => figure.host.getAttribute('data-heard');
const isReady = (figure: FigureOnPage) =>
  figure.run(({ ready }) =>
    Promise.race([ready.then(() => true), new Promise((resolve) => setTimeout(resolve, 0, false))]),
  );

async function assertBlue(figure: FigureOnPage): Promise<void> {
  await figure.host.scrollIntoViewIfNeeded();
  await eventually(() => figure.color(0.5, 0.5), BLUE_BYTES);
  const { color } = await figure.run((element) => element.probe(8, 8));
  assert.deepEqual(
    color.slice(0, 3).map((channel) => Math.round(255 * +channel)),
    BLUE_BYTES,
  );
  assert.ok(await figure.part('failure').isHidden());
}

test('a plain shader is drawn, probed and changed with the first download alone', async (t) => {
  server.requests.length = 0;
  const { page } = await show(
    t,
    Object.keys(PLAIN)
      .map((name) => fetched(name))
      .join(''),
  );
  for (const index of Object.keys(PLAIN).keys()) {
    const figure = new FigureOnPage(page, index);
    await assertBlue(figure);
    await figure.run((element) => {
      element.state = { ...element.state, pinned: '' };
      element.source += '\n';
      return element.render(2, 2);
    });
  }
  assert.deepEqual(
    server.requests.filter((name) => /^fragscope/.test(name)),
    ['fragscope.js', 'fragscope.wasm', 'fragscope-library.json'],
  );
});

test('a page that does not serve the library gets it with the deferred part', async (t) => {
  server.files.set('fragscope-library.json', 404);
  t.after(() => server.files.delete('fragscope-library.json'));
  await assertBlue(await show(t, fetched('library.frag')));
});

test('values come before marks, a plot and a line’s picture, which then move nothing', async (t) => {
  const drawn = 'marks="in st; point (0.5, 0.5)" plot="across st.x; curve st.y"';
  const { page, figures, asked, release } = await holdBack(t, [
    fetched('es100.frag', drawn),
    fetched('es100.frag', 'line="st"'),
  ]);
  await asked;
  for (const figure of figures) {
    await eventually(() => figure.read('st'), [8.5 / 16, 8.5 / 16]);
    assert.equal(await isReady(figure), false);
  }
  const [figure] = figures as [FigureOnPage];
  await figure.pointAt(4.5 / 16, 12.5 / 16);
  assert.deepEqual(await figure.read('st'), [4.5 / 16, 12.5 / 16]);
  const places = () => Promise.all([figure.box(), figure.box('code')]);
  const before = await places();
  release();
  await allReady(page);
  assert.deepEqual(await figure.part('notice').allInnerTexts(), []);
  assert.ok((await figure.part('mark').count()) > 0);
  assert.ok(await figure.part('plot').isVisible());
  assert.deepEqual(await places(), before);
});

test('pointing gives the CPU’s values at once, and then the GPU’s', async (t) => {
  const { page, figures, asked, release } = await holdBack(t, [fetched('es100.frag')]);
  const [figure] = figures as [FigureOnPage];
  await allReady(page);
  await figure.pointAt(4.5 / 16, 12.5 / 16);
  await asked;
  assert.deepEqual(await figure.read('st'), [4.5 / 16, 12.5 / 16]);
  assert.ok(await figure.button("CPU's values").isVisible());
  release();
  await figure.button("GPU's values").waitFor();
});

test('any picture but the result waits, and its values do not', async (t) => {
  const { page, figures, asked, release } = await holdBack(
    t,
    new Array<string>(3).fill(fetched('es100.frag')),
  );
  await allReady(page);
  const [line, channel, half] = figures as [FigureOnPage, FigureOnPage, FigureOnPage];
  await line.run((element) => element.chooseLine('st'));
  await channel.run((element) => (element.state = { ...element.state, channel: 'g' }));
  await half.run((element) => (element.state = { ...element.state, half: '' }));
  await asked;
  for (const figure of figures) {
    await figure.host.scrollIntoViewIfNeeded();
    await frames(page);
    assert.deepEqual(await figure.read('st'), [8.5 / 16, 8.5 / 16]);
  }
  release();
  await assertBlue(half);
  await channel.host.scrollIntoViewIfNeeded();
  await eventually(() => channel.color(0.5, 0.5), [102, 102, 102]);
  await line.host.scrollIntoViewIfNeeded();
  await line.part('legend').first().waitFor();
});

test('the Vertex tab of a plain shader waits', async (t) => {
  const { page, figures, asked, release } = await holdBack(t, [fetched('staged.frag')]);
  const [figure] = figures as [FigureOnPage];
  await allReady(page);
  await figure.run((element) => void (element.pass = 'Vertex'));
  await asked;
  await frames(page);
  assert.deepEqual(await figure.read('share'), []);
  release();
  await eventually(() => figure.read('gl_Position').then((value) => value.slice(2)), [0, 1]);
});

test('any other shader waits, and shows nothing that the whole core would not', async (t) => {
  const [good, bad] = [Object.keys(NEEDY), Object.keys(FAULTY)];
  const names = [...good, ...bad];
  const bodies = [...names.map(inline), ...good.map((name) => fetched(name)), fetched('toy.frag')];
  const { page, figures, asked, release } = await holdBack(t, bodies);
  await asked;
  await figures.pop()?.run(({ ready }) => ready);
  for (const figure of figures) {
    assert.deepEqual([await isReady(figure), await heard(figure)], [false, null]);
    assert.deepEqual(await figure.run(({ diagnostics }) => diagnostics), []);
  }
  assert.equal(await page.locator('[part="diagnostic"], [part="failure"]:visible').count(), 0);

  release();
  await allReady(page);
  for (const [index, figure] of figures.entries()) {
    const [, message] = FAULTY[names[index] ?? ''] ?? [];
    assert.equal(await heard(figure), message ? 'bad;' : 'good;', bodies[index]);
    if (message) assert.match(await figure.part('diagnostic').first().innerText(), message);
    else await assertBlue(figure);
  }
});

test('a figure keeps its shader while the next one waits, and the latest one wins', async (t) => {
  const { figures, asked, release } = await holdBack(t, [fetched('toy.frag')]);
  const [figure] = figures as [FigureOnPage];
  await allReady(figure.page);
  const set = (text?: string) =>
    figure.host.evaluate((element: FragScope, text) => void (element.source = text ?? ''), text);
  await set(TEXTS['misspelt.frag']);
  await asked;
  await set('void main() { float one = 1.0; gl_FragColor = vec4(one); }');
  await figure.pointAt(0.25, 0.25);
  await assertBlue(figure);
  assert.equal(await isReady(figure), false);
  release();
  await allReady(figure.page);
  assert.equal(await heard(figure), 'good;good;');
  await eventually(() => figure.color(0.5, 0.5), [255, 255, 255]);
});

test('what the reader asks of the code is answered once the script has come', async (t) => {
  const { page, figures, asked, release } = await holdBack(t, [fetched('toy.frag')]);
  const [figure] = figures as [FigureOnPage];
  await allReady(page);
  await figure.line(4).locator('.gutter').click();
  await figure.button('3×').click();
  await asked;
  await figure.button('More').click();
  await figure.line(4).getByText('fwidth').hover();
  await frames(page);
  release();
  await figure.part('details').waitFor();
  await figure.line(2).getByText('mainImage').hover();
  await figure.line(4).getByText('fwidth').hover();
  assert.match(await figure.part('tip').innerText(), /^float/);
});

test('a page that serves the editor and not the diagrams loses nothing', async (t) => {
  server.files.set(DIAGRAMS, 404);
  t.after(() => server.files.delete(DIAGRAMS));
  const figure = await show(t, fetched('sphere.frag', 'tool="why"') + fetched('whole.frag'));
  await assertBlue(figure);
  assert.ok(await figure.part('tool').isVisible());
  assert.match(await new FigureOnPage(figure.page, 1).part('diagnostic').innerText(), /1\.0/);
});

test('with neither script, a figure says what it lacks and leaves its children', async (t) => {
  withoutDeferredPart(t, server);
  const withChild = inline('whole.frag').replace('</frag-scope>', '<p>A blue square</p>$&');
  const { page } = await show(t, fetched('sphere.frag') + withChild + fetched('toy.frag'));
  for (const index of [0, 1]) {
    assert.match(
      await new FigureOnPage(page, index).part('failure').innerText(),
      /^This shader cannot be drawn\. Could not load fragscope-diagrams\.js.*Try again$/s,
    );
  }
  assert.ok(await page.getByText('A blue square').isVisible());
  await assertBlue(new FigureOnPage(page, 2));
});
