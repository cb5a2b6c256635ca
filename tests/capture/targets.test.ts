// From a read of a render target to what was written there, and the fragments of one draw.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { useBrowser } from '../browser/harness.ts';
import { ask, captureAt, fragscope, openScene } from './pages.ts';

const open = useBrowser();

async function captureOf(t, scene) {
  const page = await open(t);
  await openScene(page, scene);
  return captureAt(page, 100, 80);
}

const itemsOf = async (path, ...options) =>
  (await ask('inspect', path, '--tool', 'why', ...options)).items.map(({ text }) => text);

test('a texel leads to the output that wrote it, and to what shows through', async (t) => {
  const path = await captureOf(t, 'bare#deferred2');
  const writesBehind = async (draw, at) => {
    const text = await fragscope('probe', path, '--why', '--draw', draw, '--at', at);
    return [...text.matchAll(/in Draw \d: .*?(\w+) = /g)].map(([, name]) => name);
  };
  assert.deepEqual(await writesBehind(3, '40,20'), ['albedo', 'veil']);
  assert.deepEqual(await writesBehind(3, '40,140'), ['veil']);
  assert.deepEqual(await writesBehind(4, '120,140'), ['normal']);
  assert.deepEqual(await writesBehind(5, '200,20'), []);

  const leadsTo = async (draw, at, text) =>
    (await itemsOf(path, '--draw', draw, '--at', at)).includes(text);
  assert.ok(await leadsTo(4, '120,140', '← output 1 of draw 1, pixel 4, 7'));
  assert.ok(await leadsTo(5, '200,20', '← the depth of draw 1, pixel 4, 1'));
  assert.ok(await leadsTo(2, '1,1', 'Under it: draw 1'));
  assert.ok(!(await leadsTo(2, '1,7', 'Under it: draw 1')));

  const { text } = await ask('inspect', path, '--tool', 'origin', '--draw', 4, '--at', '120,20');
  assert.match(text, /born in draw 1, pixel 4, 1, at line 8: square root of -0\.3125/);
});

test('of one draw’s fragments, those that a wall hid are told from the rest', async (t) => {
  const path = await captureOf(t, 'bare#layers2');
  const checkAt = async (at) => (await ask('probe', path, '--at', at)).capture;
  const rounded = (color) => color.slice(0, 3).map((each) => +each.toFixed(2));

  const clear = await checkAt('200,50');
  assert.deepEqual([clear.verdict, rounded(clear.expected)], ['agrees', [0.4, 0.4, 0.4]]);
  const walled = await checkAt('50,50');
  assert.deepEqual([walled.verdict, rounded(walled.expected)], ['hidden', [0.6, 0.4, 0]]);
  assert.match((await ask('inspect', path, '--tool', 'page')).text, /100% match/);

  // The second veil is triangles 2 and 3, and above row 60 each adds nothing.
  assert.ok((await itemsOf(path, '--at', '50,50')).includes('Under it: triangle 3'));
  assert.ok((await itemsOf(path, '--at', '50,140')).includes('Under it: draw 1'));
});
