// Figures of a vertex stage, as the builder publishes them.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';

import { buildSite } from '../../web/site/build.ts';
import { folderWith } from './site_folder.ts';

const FILES = {
  'half.vert': `#version 300 es
in float lift; // Nothing feeds it.
out float height; // How high.
void main() {
  vec2 corner = vec2(gl_VertexID == 1, gl_VertexID == 2);
  height = 10.0 * float(gl_VertexID + 1) + lift;
  gl_Position = vec4(corner - 0.5, 0.0, 1.0);
}`,
  'half.frag': `#version 300 es
#pragma fragscope vertex "half.vert"
#pragma fragscope mesh 3
precision highp float;
in float height;
out vec4 color;
void main() { color = vec4(height / 40.0); }`,
};

async function build(settings: string, prose: string) {
  const figure = `::: figure half\nsrc: half.frag\nsize: 80 80\npixel: 0.4 0.4\n${settings}\n:::`;
  const root = folderWith({ ...FILES, 'essay.md': `# Essay\n\n${figure}\n\n${prose}\n` });
  const { faults, output } = await buildSite({ folder: root, out: join(root, '_site') });
  assert.deepEqual([...faults.errors], []);
  const html = `${output.files.get('essay/index.html')}`;
  const [, poster] = [...output.files].find(([path]) => path.includes('posters')) ?? [];
  const values = [...html.matchAll(/data-live="[^"]*">([^<]*)/g)].map(([, text]) => text);
  return { html, poster: `${poster}`, values };
}

test('a figure on a corner has its listing, its table, its values and a numbered poster', async () => {
  const { html, poster, values } = await build(
    'pass: Vertex 2\nlines: main\nshow: lift',
    '{{corner}} [30](figure:?pass=Vertex+3&check=height) [19.4](figure:?pass=Image&check=height)',
  );
  assert.match(html, /<div class="passes"><b>Vertex<\/b><span>Image<\/span>/);
  assert.match(html, /part="stand-in"/);
  assert.deepEqual(values, ['0.000 stand-in', '20.000', '(1.000, 0.000)']);
  assert.match(poster, /2 · 31%/);
});

test('a figure can start with a varying open', async () => {
  const { poster, values } = await build('tool: corners height', '{{height}}');
  assert.deepEqual(values, ['19.375']);
  assert.match(poster, /data-kind="winner".*1 · 38%/s);
});
