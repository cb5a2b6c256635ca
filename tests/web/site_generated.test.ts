// The blocks whose content the build works out: reference pages and comparisons.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { buildSite } from '../../web/site/build.ts';
import { type Files, folderWith, manualExamples, pixelsOfPoster } from './site_folder.ts';

const { 'shapes.glsl': shapes = '', 'preview.glsl': preview = '' } = manualExamples();

// White up to `edge` pixels of 4 from the left.
const BAR = `#version 300 es
precision highp float;
#pragma fragscope size 4 2
uniform vec2 resolution;
uniform float edge;
uniform bool soft;
out vec4 color;
float hard(float x) { return step(x, edge); }
float ramp(float x) { return clamp(edge - x + 0.5, 0.0, 1.0); }
void main() {
  float x = 4.0 * gl_FragCoord.x / resolution.x;
  bool upper = gl_FragCoord.y > 0.5 * resolution.y;
  color = vec4(vec3(soft ? ramp(x) : hard(x)) * float(upper), 1.0);
}`;
const SHADERS = { 'shapes.glsl': shapes, 'preview.glsl': preview, 'bar.frag': BAR };

const block = (kind: string, ...settings: string[]) =>
  ['# Page', `::: ${kind}`, ...settings, ':::'].join('\n');
const LIBRARY = block('library', 'src: shapes.glsl', 'preview: preview.glsl', 'size: 40 40');
const comparison = (...settings: string[]) =>
  block('comparison', 'src: bar.frag', 'reference: edge=1.25', ...settings);

async function build(page: string, files: Files = {}) {
  const folder = folderWith({ ...SHADERS, ...files, 'page.md': page });
  const out = join(folder, 'out');
  const errors = [...(await buildSite({ folder, out })).faults.errors];
  const bytes = (path = '') => readFileSync(join(out, path));
  return { errors, bytes, html: errors.length > 0 ? '' : String(bytes('page/index.html')) };
}

test('a documented function gets its words, a control and a picture', async () => {
  const { errors, html, bytes } = await build(LIBRARY);
  assert.deepEqual(errors, []);
  assert.match(html, /Shapes of my own\.[^]*href="#shapes-sdDiamond"[^]*id="shapes-sdDiamond"/);
  assert.match(html, /<li><code>reach<\/code>: From the centre to a corner\.<\/li>/);
  assert.match(html, /<strong>Result\.<\/strong> A bound\./);
  const shader = String(bytes(/assets\/sources-\w+\/shaders\/[^"]+/.exec(html)?.[0])).split('\n');
  assert.ok(shader.some((line) => /^uniform float reach;.*@range 0 1/.test(line)));
  const shown = [...html.matchAll(/data-number="(\d+)"/g)].map(([, n]) => shader[Number(n) - 1]);
  assert.deepEqual(shown, [
    ...shapes.trimEnd().split('\n').slice(-3),
    '  float dist = sdDiamond(p, reach);',
  ]);
  // The corners are 10 pixels from the centre.
  const { data } = await pixelsOfPoster(bytes(/assets\/posters\/\w+\.webp/.exec(html)?.[0]));
  const red = (x: number, y: number) => data[4 * (40 * y + x)];
  assert.deepEqual([red(27, 20), red(27, 27)], [255, 0]);
});

test('overloads, examples, long heads and odd files are read, and comments stay text', async () => {
  const more = `// <b>{{dist}}</b> costs $1 *or* $2: \`a < b\`.
// @example sdDiamond(p,
//   vec2(0.3))
float sdDiamond(vec2 p,
                vec2 reach) { // Two lines.
  return sdDiamond(p, reach.x);
}

float undocumented() { return 1.0; }`;
  const saved = `\uFEFF${shapes}\n${more}`.replaceAll('\n', '\r\n');
  const { errors, html } = await build(LIBRARY, { 'shapes.glsl': saved });
  assert.deepEqual(errors, []);
  assert.deepEqual(html.match(/(?<=<h3 id=")[^"]+/g), ['shapes-sdDiamond', 'shapes-sdDiamond-2']);
  assert.ok(
    html.includes(
      '&lt;b&gt;{{dist}}&lt;/b&gt; costs $1 *or* $2: <code class="unbroken">a &lt; b</code>.',
    ),
  );
  assert.match(html, /The picture of sdDiamond\(p, vec2\(0\.3\)\)/);
});

test('a comparison counts operations, and measures errors by area', async () => {
  const { errors, html } = await build(
    comparison(
      'row: Hard | edge=1.25 | hard',
      'row: Soft | edge=1.25; soft=true | ramp',
      'column: Top | 0 1 4 1',
      'column: Bottom | 0 0 4 1',
    ),
  );
  assert.deepEqual(errors, []);
  const cells = [...html.matchAll(/<td style[^>]*>([^<]*)/g)].map(([, text]) => Number(text));
  // The hard edge misses a quarter of one pixel in four. The ramp is off only by rounding to a byte.
  assert.deepEqual([cells[1], cells[2], cells[4], cells[5]], [15.9, 0, 0.1, 0]);
  // The ramp has a subtraction and an addition more.
  assert.equal(Number(cells[3]) - Number(cells[0]), 2);
});

const FAULTS: [page: string, files: Files, message: RegExp][] = [
  [block('library', 'src: shapes.glsl'), {}, /:2: error: this library needs 'preview: FILE'/],
  [block('library', 'scr: shapes.glsl'), {}, /:3: error: no setting 'scr'/],
  [LIBRARY.replace(/:::$/, '\nWords.\n:::'), {}, /:2: error: a library has only settings/],
  [LIBRARY, { 'preview.glsl': 'void main() {}' }, /:2: error: a preview needs/],
  [LIBRARY, { 'shapes.glsl': 'float f() {}' }, /:2: error: 'shapes.glsl' has no function/],
  [LIBRARY, { 'shapes.glsl': shapes.replace(/@.*/, '') }, /:2: .*does not compile[^]*'reach'/],
  [comparison(), {}, /:2: error: this comparison needs 'row'/],
  [comparison('row: A | egde=1'), {}, /:5: error: .*egde/],
  [comparison('row: A | edge=1 | ramp'), {}, /:5: error: .*never calls 'ramp'/],
  [comparison('column: A | 0 0 5 1'), {}, /:5: error: .*within 4 by 2/],
  [comparison('samples: 2000'), {}, /:5: error: .*from 1 to 1024/],
];

for (const [page, files, message] of FAULTS) {
  test(`refuses with ${message.source}`, async () => {
    const { errors } = await build(page, files);
    assert.equal(errors.length, 1, errors.join('\n'));
    assert.match(errors[0] ?? '', message);
  });
}
