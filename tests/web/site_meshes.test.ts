// Figures with mesh files, as the builder publishes them.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';

import { buildSite } from '../../web/site/build.ts';
import { binWith, drawing, gltfNaming } from '../browser/small_meshes.ts';
import { type Files, folderWith, pixelsOfPoster } from './site_folder.ts';

function build(files: Files) {
  const root = folderWith({
    'essays/essay.md': '# Essay\n\n::: figure model\nsrc: ../a.frag\nsize: 16 16\n:::\n',
    'a.frag': drawing('"models/a.gltf"'),
    'models/a.gltf': gltfNaming('data/a.bin'),
    ...files,
  });
  return buildSite({ folder: join(root, 'essays'), out: join(root, '_site') });
}

test('a mesh is published with its buffer beside it, and is in the poster', async () => {
  const { faults, output } = await build({ 'models/data/a.bin': binWith(0.2) });
  assert.deepEqual([...faults.errors], []);
  const pathLike = (pattern: RegExp) =>
    [...output.files.keys()].find((path) => pattern.test(path)) ?? assert.fail(`${pattern}`);
  const mesh = pathLike(/a\.gltf$/);
  assert.deepEqual(output.files.get(mesh.replace('a.gltf', 'data/a.bin')), binWith(0.2));
  assert.ok(`${output.files.get(pathLike(/a\.frag$/))}`.includes(mesh.replace('assets', '..')));
  const page = `${output.files.get(pathLike(/^(?!playground|workbench).+index\.html$/))}`;
  for (const name of ['fragscope-mesh.wasm', 'a.gltf', 'data/a.bin'])
    assert.match(page, new RegExp(`"preload" href="[^"]*/${name}`));
  // The poster is an SVG, with the triangle's outline over the picture.
  const poster = output.files.get(pathLike(/posters/)) ?? assert.fail();
  const { data, width, height } = await pixelsOfPoster(poster);
  assert.equal(data[4 * ((height / 2) * width + width / 2)], 51);
});

test('a mesh that cannot be read stops the build', async () => {
  const { faults } = await build({});
  assert.match([...faults.errors].join(), /needs the mesh 'models\/a.gltf', which needs the file/);
});
