// The script's side of a request, against the real WebAssembly. tests/api has the core's side.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { RequestFailed } from '../../web/api/client.ts';
import { Engine } from '../../web/element/engine.ts';

const wasm = readFileSync(new URL('../../dist/fragscope.wasm', import.meta.url));
const engine = await Engine.start(await WebAssembly.compile(wasm));
const deferred = readFileSync(new URL('../../dist/fragscope-deferred.wasm', import.meta.url));
engine.extend(deferred);

test('the editor’s requests need the deferred part, and only this build’s will join', async () => {
  const bare = await Engine.start(await WebAssembly.compile(wasm));
  const ask = () => bare.open({ put() {} }).demand('splitAtPaths', { text: '#include "a"' });
  assert.throws(ask, /comes with the editor/);
  const other = Buffer.from(deferred.toString('latin1').replaceAll('core-', 'cork-'), 'latin1');
  assert.throws(() => bare.extend(other), /another release/);
  bare.extend(deferred);
  assert.deepEqual(ask(), ['#include "', 'a', '"']);
});

test('the library comes with the deferred part, and so does the built-ins’ help', async () => {
  const bare = await Engine.start(await WebAssembly.compile(wasm));
  const session = bare.open({ put() {} });
  const text =
    '#include <sdf2d.glsl>\nvoid mainImage(out vec4 c, vec2 p) { c = vec4(sdCircle(p, 1.)); }';
  const load = () => session.call('load', { main: 'a', files: { a: text } });
  assert.equal(load().postponed, true);
  bare.extend(deferred);
  assert.equal(load().postponed, false);
  assert.deepEqual(session.call('diagnostics'), []);
  const names = ['sqrt', 'sdCircle'];
  const [builtin, ours] = session.demand('definitions', { file: 'a', line: 2, names });
  assert.match(ours?.help ?? '', /circle/i);
  assert.match(builtin?.help ?? '', /square root/i);
});

function figureOf(statements: string) {
  const session = engine.open({ put() {} });
  const text = `#version 300 es
precision highp float;
uniform sampler2D image; // @texture a.png
out vec4 color;
void main() { ${statements} }`;
  const load = () => {
    session.call('load', { main: 'a.frag', files: { 'a.frag': text } });
    session.call('updateValues', { budgetSeconds: Infinity });
  };
  load();
  return { session, load };
}

test('a lone surrogate becomes a replacement character, and other text stays as it is', () => {
  const { session } = figureOf('color = vec4(0);');
  const echo = (text: string) =>
    session.demand('highlight', { text: `//${text}`, firstLine: 1 })[0]?.[0]?.text.slice(2);
  assert.equal(echo('a\ud800b\udfff\\\ud83d'), 'a\ufffdb\ufffd\\\ufffd');
  for (const text of ['😀 é', '\\ud800', '\\\\ud800 "', 'a\0b']) assert.equal(echo(text), text);
});

test('numbers that are not finite come back as text, also in a report', () => {
  const { session } = figureOf(
    'float x = gl_FragCoord.x; color = vec4(sqrt(-x), x / (x - x), -x / (x - x), 1);',
  );
  assert.deepEqual(session.demand('read', { name: 'color' }).value, ['nan', 'inf', '-inf', 1]);
  assert.deepEqual(session.demand('probe', { x: 0, y: 0 }).color, ['nan', 'inf', '-inf', 1]);
});

test('bytes travel both ways, even if the memory has to grow for them', () => {
  const { session, load } = figureOf('color = texelFetch(image, ivec2(2047, 0), 0);');
  const checker = session.demand('builtinImage', { name: 'checker' });
  const before = [...checker.rgba];
  const rgba = Buffer.alloc(4 * 2048 * 2048 + 8).subarray(8);
  rgba.set([255, 0, 255, 0], rgba.length - 4);
  const picture = { width: 2048, height: 2048, rgba };
  session.demand('setImage', { name: 'a.png', file: { picture } });
  load();
  assert.deepEqual(session.demand('read', { name: 'color' }).value, [1, 0, 1, 0]);
  assert.equal(before.length, 4 * checker.width * checker.height);
  assert.deepEqual([...checker.rgba], before);
});

test('a failure is null to `call` and an error to `demand`, and a malformed request to both', () => {
  const { session } = figureOf('color = vec4(0);');
  const failure = (kind: string) => (error: unknown) =>
    error instanceof RequestFailed && error.kind === kind;
  assert.equal(session.call('read', { name: 'lost' }), null);
  assert.throws(() => session.demand('read', { name: 'lost' }), failure('notFound'));
  assert.throws(() => session.call('setTime', { seconds: NaN }), failure('malformed'));
  session.close();
  assert.throws(() => session.call('save'), /the figure has been closed/);
});
