import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';

import { buildBlob, wire } from './blob.ts';
import { openWindow, PROGRAM, scratchFolder } from './window.ts';

const SHADER = `#version 300 es
precision highp float;
#include "part.glsl"
uniform float gain; // @range 0 4 1 @default 1
out vec4 color;
void main() {
  float x = gl_FragCoord.x;
  float unused = sqrt(100.0 - x);
  float scaled = scale(x) * gain;
  color = vec4(0.2, 0.4, scaled / 1000.0, 1.0);
}
`;
const partWith = (factor: number) => `float scale(float v) {\n  return v * ${factor}.0;\n}\n`;

function writeShader(folder: string): void {
  writeFileSync(join(folder, 'a.frag'), SHADER);
  writeFileSync(join(folder, 'part.glsl'), partWith(2));
}

function runWithNoDisplay(program: string, ...words: string[]) {
  const env = { ...process.env, DISPLAY: undefined, WAYLAND_DISPLAY: undefined };
  return spawnSync(program, words, { env, encoding: 'utf8' });
}

test('installed, with no display, it says so and exits 1', (t) => {
  const prefix = scratchFolder(t);
  execFileSync('cmake', ['--install', dirname(PROGRAM), '--prefix', prefix]);
  const { status, stderr } = runWithNoDisplay(join(prefix, 'bin/fragscope-workbench'));
  assert.equal(status, 1);
  assert.match(stderr, /there is no display/);
  assert.equal(runWithNoDisplay(PROGRAM, '--colour').status, 2);
});

test('a missing, damaged or newer file is refused and left untouched', (t) => {
  const path = join(scratchFolder(t), 'g.json');
  assert.match(runWithNoDisplay(PROGRAM, path).stderr, /no such file/);
  for (const [text, reason] of [
    ['{"version": 1, "nodes": [', /damaged/],
    ['{"version": 2, "nodes": []}', /newer/],
  ] as const) {
    writeFileSync(path, text);
    const { status, stderr } = runWithNoDisplay(PROGRAM, path);
    assert.equal(status, 1);
    assert.match(stderr, reason);
    assert.equal(readFileSync(path, 'utf8'), text);
  }
});

test('it shows values, reloads keeping pixel, line and uniforms, and shows errors in place', async (t) => {
  const folder = scratchFolder(t);
  writeShader(folder);
  const { hands } = await openWindow(t, folder, ['a.frag']);
  const [left, top, , height] = (await hands.see('picture')).box;
  await hands.click([left + 50, top + height - 1 - 200]);
  await hands.see('pixel', '50, 200');
  await hands.seeNear('value 9', 101);
  await hands.see('gpu', "GPU's values");
  await hands.seePicture('the ramp', (colorAt) => `${colorAt(200, 300)}` === '51,102,102');

  await hands.click(await hands.spotOf('uniform gain', 0.75));
  await hands.seeNear('value 9', 303);
  await hands.click('line 9');
  await hands.see('chosen', 'scaled');
  await hands.see('legend');

  // As editors save: a new file, renamed over the old.
  writeFileSync(join(folder, 'part.glsl~'), partWith(3));
  renameSync(join(folder, 'part.glsl~'), join(folder, 'part.glsl'));
  await hands.seeNear('value 9', 454.5);
  writeFileSync(join(folder, 'a.frag'), SHADER.replace('void main', '\nvoid main'));
  await hands.seeNear('value 10', 454.5);
  await hands.see('highlight 10');

  await hands.press('Escape');
  writeFileSync(join(folder, 'a.frag'), SHADER.replace('scale(x)', 'scale(y)'));
  await hands.see('diagnostic 9', /'y'/);
  await hands.seePicture(
    'the last good picture',
    (colorAt) => `${colorAt(66, 150)}` === '51,102,153',
  );
});

test('a picture has channels, and a range to drag; a matrix has controls', async (t) => {
  const folder = scratchFolder(t);
  const code = SHADER.replace('#include "part.glsl"', 'uniform mat2 turn;').replace(
    'float scaled = scale(x) * gain;',
    'vec2 n = vec2(x < 100.0 ? -1.0 : 0.2, 1.0) + turn[1];',
  );
  writeFileSync(join(folder, 'a.frag'), code.replace('scaled / 1000.0', '0.6'));
  const { hands } = await openWindow(t, folder, ['a.frag']);
  const seeColor = (color: string) =>
    hands.seePicture(color, (colorAt) => `${colorAt(250, 150)}` === color);
  await hands.see('picture', 'drawn');
  await hands.press('F3');
  await seeColor('51,51,51');
  await hands.click('line 9');
  await seeColor('153,255,0');
  await hands.click('button Histogram');
  await hands.see('range', '-1 to 1');
  await hands.drag(await hands.spotOf('histogram', 0.05), await hands.spotOf('histogram', 0.5));
  await hands.see('range', '0 to 1');
  await seeColor('51,255,0');
  await hands.click('button x');
  await hands.click('button Grey');
  await seeColor('51,51,51');

  const [x, y] = await hands.spotOf('uniform turn[1]', 0.2);
  await hands.drag([x, y], [x + 60, y]);
  await hands.until('a larger x', (report) => parseFloat(report['value 9']?.text ?? '') > 0.25);
});

test('Shadertoy code opens at 16:9 and at mainImage; names and dividers lead somewhere', async (t) => {
  const folder = scratchFolder(t);
  const gap = '\n'.repeat(100);
  writeFileSync(
    join(folder, 'toy.frag'),
    `#include <sdf2d.glsl>\nfloat near(vec2 p) { return p.x; }${gap}void mainImage(out vec4 c, vec2 p) {\nc = vec4(\nnear(p), sdCircle(p, 1.0), 0, 1);${gap}c /= 99.0;\n}`,
  );
  const { hands } = await openWindow(t, folder, ['toy.frag']);
  await hands.see('line 102');
  const [, , width, height] = (await hands.see('picture', 'drawn')).box;
  assert.ok(Math.abs((width * 9) / 16 - height) <= 1, `${width} by ${height}`);

  const [left, top] = (await hands.see('line 104')).box;
  await hands.device.move([left + 12, top + 10]);
  await hands.see('tooltip');
  await hands.press('Control+b');
  await hands.see('landing', '2');
  await hands.click('button ← Back');
  await hands.see('landing', '104');
  const [x, y] = (await hands.see('line 104')).box;
  await hands.seeNo('tooltip');
  await hands.device.move([x + 100, y + 10]);
  await hands.see('tooltip');
  await hands.press('Control+b');
  await hands.see('tab sdf2d.glsl', 'shown');
  await hands.press('Control+shift+b');
  await hands.see('tab toy.frag', 'shown');

  const edgeOf = (name: string) => hands.spotOf(`divider ${name}`);
  const [edge, middle] = await edgeOf('values');
  await hands.drag([edge, middle], [edge - 80, middle]);
  await hands.until(
    'wider values',
    (report) => Math.abs((report['value 103']?.box[0] ?? 0) - (edge - 80)) <= 2,
  );
  await hands.seeNo('cut 103');
  await hands.drag([edge - 80, middle], [1150, middle]);
  await hands.see('cut 103');
  await hands.press('bracketright');
  await hands.until('a wider picture', (report) => (report.picture?.box[2] ?? 0) > width);
});

test('a shader in another folder finds its includes and images beside it', async (t) => {
  const folder = scratchFolder(t);
  mkdirSync(join(folder, 'art'));
  writeShader(join(folder, 'art'));
  const textured = SHADER.replace(
    'out vec4',
    'uniform sampler2D photo; // @texture dot.png\nout vec4',
  );
  writeFileSync(
    join(folder, 'art/a.frag'),
    textured.replace(/vec4\(0.2.*/, 'texture(photo, vec2(x));'),
  );
  const dot = new PNG({ width: 1, height: 1 });
  dot.data.set([10, 120, 230, 255]);
  writeFileSync(join(folder, 'art/dot.png'), PNG.sync.write(dot));
  const { hands } = await openWindow(t, folder, ['art/a.frag']);
  await hands.seePicture('the image', (colorAt) => `${colorAt(200, 300)}` === '10,120,230');
});

test('it offers the ray, the plot, the distance and the slope map', async (t) => {
  const folder = scratchFolder(t);
  writeFileSync(
    join(folder, 'a.frag'),
    `#version 300 es
precision highp float; out vec4 color;
void main() {
  vec2 p = gl_FragCoord.xy - 100.5;
  float d = 2.0 * length(p) - 50.0;
  float t = 0.0;
  for (int i = 0; i < 3; i++) {
    float gap = 0.5 * (8.0 - t);
    t += gap;
  }
  color = vec4(d, t, 0.0, 1.0);
}`,
  );
  const { hands } = await openWindow(t, folder, ['a.frag']);
  const [left, top, , height] = (await hands.see('picture')).box;
  await hands.click([left + 130, top + height - 1 - 140]);
  await hands.see('pixel', '130, 140');
  await hands.click('tab Ray');
  await hands.click('raystep 1');
  await hands.seeNear('value 8', 2);

  await hands.click('tab Value');
  await hands.click('line 5');
  await hands.click('button Plot');
  await hands.see('answer title', '`d` along row 140');
  await hands.see('plot', /^30 to /);
  await hands.click('button Distance?');
  await hands.see('answer text', /^It claims 50\./);
  await hands.see('claim', /^(2|1\.9\d+|2\.0\d+)$/);
  await hands.see('note 5', /stops being a distance/);
  await hands.click('button Slope map');
  await hands.see('legend', /grey is a true distance/);
});

test('it steps, and answers why, hazards, cost and the quad', async (t) => {
  const folder = scratchFolder(t);
  writeShader(folder);
  const { hands } = await openWindow(t, folder, ['a.frag']);
  const [left, top, , height] = (await hands.see('picture')).box;
  await hands.click([left + 120, top + height - 1 - 200]);
  await hands.see('pixel', '120, 200');
  for (const [key, line] of [
    ['F8', 7],
    ['F8', 8],
    ['F8', 9],
    ['F7', 2],
  ] as const) {
    await hands.press(key);
    await hands.see('step', `${line}`);
  }
  await hands.seeNear('local v', 120.5);
  await hands.see('stack 1', 'main, line 9');
  await hands.click('button Out →');
  await hands.seeNear('local scaled', 241);
  await hands.press('Shift+F8');
  await hands.see('step', '9');
  const [codeLeft, y] = await hands.spotOf('line 7', 0);
  await hands.click([codeLeft - 15, y]);
  await hands.see('step', '7');
  await hands.press('F6');

  await hands.click('tab Why');
  await hands.see('dim 8');
  await hands.see('line 9');
  await hands.click('tab Hazards');
  await hands.see('hazard 8', /square root of -20.5/);
  await hands.click('button Find problems');
  await hands.see('item 0', /^Line 8/);
  await hands.click('tab Cost');
  await hands.see('value 8', '3 operations');
  await hands.click('tab GPU');
  await hands.see('answer title', /^GPU/);

  await hands.click('line 7');
  await hands.click('tab Quad');
  await hands.seeNear('quad 121, 201', 121.5);
  await hands.press('F2');
  await hands.until('single pixels', ({ picture }) => (picture?.box[3] ?? 0) > 16 * height);
  await hands.press('F1');
  await hands.see('shortcut Step into', 'F7');
});

test('a shortcut keeps its modifier when that is let go within the same frame', async (t) => {
  const folder = scratchFolder(t);
  writeShader(folder);
  const { hands, program, xdotool } = await openWindow(t, folder, ['a.frag']);
  for (const line of ['7', '8']) {
    await hands.press('F8');
    await hands.see('step', line);
  }
  await hands.device.key('Shift', 'down');
  await hands.click('tab Quad');
  await hands.see('tab Quad', 'shown');
  program.kill('SIGSTOP');
  await xdotool('keydown', 'F8', 'keyup', 'Shift', 'keyup', 'F8').finally(() =>
    program.kill('SIGCONT'),
  );
  await hands.see('step', '7');
});

test('on a dense screen it offers the lessons, probes device pixels and follows the window', async (t) => {
  const { hands, xdotool } = await openWindow(t, scratchFolder(t), [], 2);
  await hands.click('lesson circle.frag');
  const [left, top, width, height] = (await hands.see('picture')).box;
  await hands.see('frame', `${2 * width}×${2 * height}`);
  await xdotool('mousemove', 2 * left + 301, 2 * (top + height) - 1 - 200);
  await hands.see('pixel', '301, 200');
  await xdotool('search', '--name', 'Fragscope workbench', 'windowsize', 900, 1200);
  await hands.see('frame', /^900×/);
  await hands.see('tab Code');
});

test('a graph is built with the mouse, edited, saved and exported', async (t) => {
  const folder = scratchFolder(t);
  const { hands, program } = await openWindow(t, folder);
  const center = await buildBlob(hands);

  await hands.click(await hands.spotOf('node 2', 0.5, 0.1));
  await hands.see('chosen', 'box1Dist');
  await hands.until('its lines', (report) =>
    Object.keys(report).some((name) => name.startsWith('highlight')),
  );
  await hands.device.key('Shift', 'down');
  await hands.click(await hands.spotOf('node 1', 0.5, 0.1));
  await hands.device.key('Shift', 'up');
  await hands.see('selection', '2');
  await hands.press('Control+d');
  await hands.see('node 5');
  await hands.press('Control+z');
  await hands.seeNo('node 5');

  const [x, y] = await hands.spotOf('input 3 b');
  await hands.drag([x, y], [x - 30, y + 120]);
  await hands.see('fault', 'node 3 (smoothUnion) is missing its input `b`');
  await hands.seePicture('red', (colorAt) => `${colorAt(30, 30)}` === '255,0,0');
  await wire(hands, 2, '3 b');
  await hands.seeNo('fault');

  await hands.press('Control+q');
  await hands.click('button Keep editing');
  await hands.seeNo('button Keep editing');
  for (const [key, name] of [
    ['s', 'blob.json'],
    ['e', 'blob.frag'],
  ] as const) {
    await hands.press(`Control+${key}`);
    await hands.see('path');
    await hands.press('Control+a');
    await hands.device.type(name);
    await hands.see('path', name);
    await hands.press('Enter');
    await hands.see('status', `Wrote ${name}`);
  }
  assert.deepEqual(readdirSync(folder).sort(), ['blob.frag', 'blob.json']);
  const saved = JSON.parse(readFileSync(join(folder, 'blob.json'), 'utf8'));
  assert.deepEqual([saved.version, saved.output, saved.nodes[2].inputs], [1, 3, { a: 1, b: 2 }]);
  assert.ok(
    Math.hypot(...center.map((each, axis) => each - saved.nodes[0].params.center[axis])) < 1e-3,
  );
  const printed = execFileSync(join(dirname(PROGRAM), 'fragscope'), ['graph', 'blob.json'], {
    cwd: folder,
  });
  assert.equal(readFileSync(join(folder, 'blob.frag'), 'utf8'), `${printed}`);

  const exit = once(program, 'exit');
  await hands.press('Control+q');
  assert.deepEqual(await exit, [0, null]);
});
