// The element's attributes, members and events, and what it says when something is wrong.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';

import { allReady, FigureOnPage, useFigures } from './figure_page.ts';
import { assertNear, eventually } from './harness.ts';

const redOverBlue = new PNG({ width: 1, height: 2 });
redOverBlue.data.set([255, 0, 0, 255, 0, 0, 255, 255]);

const { server, show } = await useFigures({
  'lesson/photo.frag': `#version 300 es
precision highp float;
#include "parts/half.glsl"
uniform vec2 resolution;
uniform sampler2D photo;  // @texture photo.png nearest
uniform sampler2D lost;   // @texture lost.png
uniform sampler2D unbound;
out vec4 color;
void main() {
  vec2 uv = gl_FragCoord.xy / resolution;
  color = vec4(texture(photo, uv).rgb + texture(lost, uv).rgb + texture(unbound, uv).rgb, HALF);
}`,
  'lesson/parts/half.glsl': '#define HALF 0.5\n#pragma fragscope background 0 1 0\n',
  'lesson/photo.png': PNG.sync.write(redOverBlue),
  'broken.frag':
    '#version 300 es\nprecision highp float;\nvoid main() {\n  float x = 1; // <img src=x>\n}\n',
  'utf16.frag': Buffer.from('\ufeffvoid main() {}', 'utf16le'),
  'windows.frag': '\ufeffvoid mainImage(out vec4 c, vec2 p) {\r\n  c = vec4(0.25); // é\r\n}',
});

test('attributes choose the pixel, line, uniforms, lines and layout', async (t) => {
  const figure = await show(
    t,
    `<frag-scope src="disc.frag" size="100 50" pixel="0.75 0.5" line="dist" uniforms="radius=0.25; tint=1,0,0"
       fold controls="radius" map="grey" range="0 1" theme="dark" style="--fragscope-background: rgb(1, 2, 3)"></frag-scope>
     <frag-scope src="disc.frag" lines="12-13" layout="picture" aspect="2/1" show="dist" style="width: 400px"></frag-scope>
     <style>frag-scope::part(value) { font-weight: 700 }</style>`,
  );
  assert.deepEqual(await figure.run(({ pixel, line, frameSize }) => [pixel, line, frameSize]), [
    { x: 75, y: 25 },
    13,
    { width: 100, height: 50 },
  ]);
  const dist = Math.hypot(51 / 50, 1 / 50) - 0.25;
  assertNear(await figure.numbers(13), [dist], 0.0006);
  await eventually(
    async () => (await figure.color(0.75, 0.5)).every((byte) => Math.abs(byte - 255 * dist) <= 1),
    true,
  );
  assert.equal(await figure.part('control').count(), 1);
  assert.ok(await figure.line(3).isHidden());
  assert.match(await figure.part('inputs').innerText(), /resolution\s+100\.0+\s+50\.0+/);
  assert.equal(
    await figure
      .part('value')
      .last()
      .evaluate((value) => getComputedStyle(value).fontWeight),
    '700',
  );
  assert.equal(
    await figure.host.locator('.figure').evaluate((root) => getComputedStyle(root).backgroundColor),
    'rgb(1, 2, 3)',
  );
  await figure.button('All code').hover();
  const size = await figure.box('stage');
  await figure.button('All code').click();
  assert.ok(await figure.line(3).isVisible());
  assert.deepEqual(await figure.box('stage'), size);

  const second = new FigureOnPage(figure.page, 1);
  assert.ok(await second.part('code').isHidden());
  assert.deepEqual(await second.run(({ frameSize }) => frameSize), { width: 400, height: 200 });
  assert.match(await second.part('inputs').innerText(), /dist\s+-0\.49/);
  await second.run((element) => element.setAttribute('layout', 'code'));
  assert.equal(await second.host.locator('[part="line"]:visible').count(), 2);
  await second.run((element) => element.setAttribute('uniforms', 'radios=1'));
  assert.match(await second.part('notice').innerText(), /no uniform radios/);
});

test('probe, read, events, edits and saved state', async (t) => {
  const figure = await show(
    t,
    '<frag-scope src="disc.frag" size="64 64"></frag-scope><frag-scope src="disc.frag"></frag-scope>',
  );
  const report = await figure.run((element) => element.probe(3, 5));
  assertNear(report.color as number[], [1, 0.8, 0.2, 1], 1e-6);
  assert.deepEqual(report.steps[0], {
    file: 'disc.frag',
    line: 11,
    name: 'pixel',
    type: 'vec2',
    value: [3, 5],
    target: 'pixel',
    written: [3, 5],
  });
  await assert.rejects(
    figure.run((element) => element.probe(64, 0)),
    /outside the frame/,
  );
  await assert.rejects(
    figure.run((element) => element.setUniform('tint', 1)),
    /takes 3 values/,
  );
  await assert.rejects(
    figure.run((element) => element.chooseLine(2)),
    /no line 2/,
  );

  const heard = await figure.run((element) => {
    const events: unknown[] = [];
    document.addEventListener('probe', ({ detail }) =>
      events.push([detail.x, detail.y, detail.pinned]),
    );
    document.addEventListener('linechange', ({ detail }) => events.push(detail));
    element.pin(40, 32);
    element.chooseLine('dist');
    return [
      events.slice(),
      element.read('color'),
      element.read('color', 14)?.value[0],
      element.read('nothing'),
    ];
  });
  const blue = {
    type: 'vec3',
    value: [0, Math.fround(0.4), 1],
    text: '0.000 0.400 1.000',
    color: 'rgb(0 102 255 / 1.000)',
  };
  assert.deepEqual(heard, [[[40, 32, true], { line: 13 }], blue, 1, null]);

  const shared = await figure.run((element) => {
    element.setUniform('radius', 0.3);
    const other = document.querySelectorAll('frag-scope')[1] ?? element;
    other.state = JSON.parse(JSON.stringify(element.state));
    return [element, other].map((each) => [each.pixel, each.line, each.read('dist')]);
  });
  assert.deepEqual(shared[1], shared[0]);

  await figure.run(
    (element) => void (element.source = element.source.replace('void main', '// New.\nvoid main')),
  );
  assert.deepEqual(await figure.run(({ line }) => line), 14);
  assert.deepEqual(await figure.numbers(4), [0.3]);
  await figure.run((element) => element.chooseLine(null));
  await eventually(() => figure.color(0.5, 0.5), [0, 102, 255]);
  server.requests.length = 0;
  await figure.run((element) => void (element.source += '#include "secret.glsl"\n'));
  assert.match(await figure.part('diagnostic').innerText(), /secret\.glsl/);
  assert.deepEqual(await figure.color(0.5, 0.5), [0, 102, 255]);
  assert.deepEqual(server.requests, []);

  const rendered = await new FigureOnPage(figure.page, 1).run(async (element) => [
    ...(await element.render(1, 1)).rgba,
  ]);
  assert.deepEqual(rendered, [0, 102, 255, 255]);
});

test('includes and images come from beside src, and what is missing is said', async (t) => {
  const figure = await show(t, '<frag-scope src="lesson/photo.frag" pixel="0.5 0.9"></frag-scope>');
  assert.deepEqual(await figure.numbers(11), [1, 0, 0, 0.5]);
  await eventually(async () => (await figure.color(0.5, 0.9))[0] !== 0, true);
  assertNear(await figure.color(0.5, 0.9), [128, 128, 0], 1);
  assertNear(await figure.color(0.5, 0.1), [0, 128, 128], 1);
  assert.match(await figure.part('notice').innerText(), /lost\.png/);
  assert.match(await figure.line(7).innerText(), /unbound.*\(0, 0, 0, 1\)/);
});

test('a figure says what is wrong with it, and the others work', async (t) => {
  const broken = await show(
    t,
    ['broken', 'absent', 'utf16', 'windows']
      .map((name) => `<frag-scope src="${name}.frag"></frag-scope>`)
      .join('') + '<frag-scope></frag-scope>',
  );
  const nth = (index: number) => new FigureOnPage(broken.page, index);
  assert.match(await broken.line(4).innerText(), /<img src=x>[^]*error: .*1\.0/);
  assert.equal(await broken.host.locator('img').count(), 0);
  await assert.rejects(
    broken.run((element) => element.probe(0, 0)),
    /broken\.frag:4:/,
  );
  assert.match(await nth(1).part('failure').innerText(), /absent\.frag.*404/);
  assert.match(await nth(2).part('diagnostic').first().innerText(), /UTF-16/);
  assert.deepEqual(await nth(3).numbers(2), [0.25, 0.25, 0.25, 0.25]);
  assert.match(await nth(4).part('failure').innerText(), /no shader/);

  await broken.run((element) => element.setAttribute('src', 'disc.frag'));
  await allReady(broken.page);
  await eventually(() => broken.color(0.5, 0.5), [0, 102, 255]);
});

test('a failed download of the WebAssembly gives a message, and can be tried again', async (t) => {
  server.files.set('fragscope.wasm', 503);
  const figure = await show(t, '<frag-scope src="disc.frag"></frag-scope>').finally(() =>
    server.files.delete('fragscope.wasm'),
  );
  assert.match(await figure.part('failure').innerText(), /fragscope\.wasm.*503/);
  await figure.button('Try again').click();
  await eventually(() => figure.color(0.5, 0.5), [0, 102, 255]);
});

test('linked figures share the probe and their uniforms, but for those that set them apart', async (t) => {
  const first = await show(
    t,
    `<frag-scope src="disc.frag" link="pair" layout="picture" aspect="6" uniforms="tint=1,0,0"></frag-scope>
     <frag-scope src="disc.frag" link="pair" layout="picture" aspect="6"></frag-scope>`,
  );
  const second = new FigureOnPage(first.page, 1);
  await first.pointAt(0.3, 0.6);
  assert.deepEqual(await second.read('p'), await first.read('p'));
  await second.control('radius').press('End');
  assertNear(await first.read('radius'), [0.9], 1e-6);
  assert.deepEqual([(await first.read('tint'))[0], (await second.read('tint'))[0]], [1, 0]);
});
