// Mesh files in a page: fetched, dropped, picked, kept and handed on.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { handsOn } from '../workbench/page_hands.ts';
import {
  drop,
  exported,
  linkOf,
  notices,
  press,
  RAMP,
  reload,
  source,
  valueOf,
  visit,
} from './editing.ts';
import { useFigures } from './figure_page.ts';
import { eventually } from './harness.ts';
import { binWith, drawing, gltfNaming, objWith, UV_SHADER } from './small_meshes.ts';

const { server, newPage, show } = await useFigures({
  'ball.frag': drawing('sphere'),
  'model.frag': drawing('"models/a.gltf"'),
  'models/a.gltf': gltfNaming('data/a%20b.bin'),
  'models/data/a b.bin': binWith(0.25),
  'torn.frag': drawing('"torn.obj"'),
  'torn.obj': objWith(0.25).slice(0, 14),
});
const HOME = `${server.url}playground/`;
const SMALL = { viewport: { width: 900, height: 560 }, reducedMotion: 'reduce' } as const;

test('a figure fetches its mesh file, and the decoder only for one', async (t) => {
  await show(t, '<frag-scope src="ball.frag" size="16 16"></frag-scope>');
  assert.ok(!server.requests.includes('fragscope-mesh.wasm'));
  const { page } = await show(
    t,
    '<frag-scope src="model.frag" size="16 16"></frag-scope><frag-scope src="torn.frag" size="16 16"></frag-scope>',
  );
  assert.deepEqual(await valueOf(page, 'level'), [0.25]);
  assert.match(await notices(page).last().innerText(), /torn.obj is damaged at line 2/);
  assert.equal(server.requests.filter((path) => path === 'fragscope-mesh.wasm').length, 1);
  assert.ok(!server.requests.includes('fragscope-image.wasm'));
});

test('the picker writes the pragma, and is only for a shader that reads a mesh', async (t) => {
  const page = await newPage(t, SMALL);
  const picker = page.getByLabel('Mesh', { exact: true });
  await visit(page, HOME + linkOf(RAMP));
  assert.equal(await picker.count(), 0);
  await visit(page, HOME + linkOf(UV_SHADER));
  await picker.selectOption('cube');
  await eventually(() => source(page), UV_SHADER.replace('\n', '\n#pragma fragscope mesh cube\n'));
  await press(page, 'Undo');
  await eventually(() => picker.inputValue(), 'quad');
});

test('a dropped mesh is drawn, and goes wherever the shader does', async (t) => {
  const page = await newPage(t, SMALL);
  const level = () => valueOf(page, 'level');
  await visit(page, HOME + linkOf(UV_SHADER));
  await drop(page, 'body', { 'a.gltf': gltfNaming('a.bin') });
  await notices(page)
    .getByText(/needs the file a.bin, which is missing/)
    .waitFor();
  assert.equal(await source(page), UV_SHADER);

  await drop(page, 'body', { 'b.obj': objWith(0.75), 'b.mtl': 'newmtl plain' });
  await eventually(level, [0.75]);
  await drop(page, 'body', { 'a.gltf': gltfNaming('a.bin'), 'a.bin': binWith(0.25) });
  await eventually(level, [0.25]);
  await drop(page, 'body', { 'a.bin': binWith(0.125) });
  await eventually(level, [0.125]);
  await reload(page);
  await eventually(level, [0.125]);

  const embed = await exported(page, 'Embed');
  assert.doesNotMatch(embed, /b\.obj/);
  const link = await exported(page, 'Link');
  assert.deepEqual(await valueOf((await show(t, embed)).page, 'level'), [0.125]);
  const other = await newPage(t, SMALL);
  await visit(other, link);
  await eventually(() => valueOf(other, 'level'), [0.125]);
  await other.click('#workbench');
  await other.waitForURL(/workbench/);
  const hands = await handsOn(other);
  await hands.seeNear('value 7', 0.125);
  await drop(other, 'body', { 'a.bin': binWith(0.375) });
  await hands.seeNear('value 7', 0.375);
});
