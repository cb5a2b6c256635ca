// Every figure of our essays, and each of its steps, in WGSL beside the same one in GLSL.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';

import type { Settings } from '../../web/element/attributes.ts';
import { type OpenShader, openShader } from '../../web/node/shader.ts';
import { withFigures } from '../../web/site/build.ts';
import { openPublished } from '../../web/site/figure.ts';
import type { Figure, Site } from '../../web/site/site.ts';
import { folderWith, ROOT } from './site_folder.ts';

/** They differ by design: WebGPU's clip space has z from 0. */
const OF_CLIP_SPACE = ['clip', 'clipA', 'clipB', 'inClip', 'onScreen', 'projectionMatrix'];

/** To five digits, since a mesh's depths are rounded otherwise. */
const rounded = (value: unknown) =>
  JSON.stringify(value, (_, part) => (typeof part === 'number' ? +part.toPrecision(5) : part));

const wordsOnShow = ({ listing }: OpenShader) =>
  new Set(
    listing
      .filter(({ display }) => display === 'shown')
      .flatMap(({ runs }) => runs.filter(({ kind }) => kind !== 'comment'))
      .flatMap(({ text }) => text.split(/\W+/)),
  );

function differences(glsl: OpenShader, wgsl: OpenShader): string[] {
  const found = [
    ...wgsl.problems,
    ...wgsl.diagnostics.filter((each) => each.severity !== 'note'),
  ].map(({ message }) => message);
  const compare = (what: string, read: (shader: OpenShader) => unknown) => {
    const [wanted, given] = [glsl, wgsl].map((shader) => rounded(read(shader)));
    if (given !== wanted)
      found.push(`${what}: ${given?.slice(0, 200)} for ${wanted?.slice(0, 200)}`);
  };
  if (wgsl.language !== 'wgsl') return [`it stays in GLSL: ${wgsl.untranslated}`];
  const [inGlsl, inWgsl] = [wordsOnShow(glsl), wordsOnShow(wgsl)];
  for (const { name, file, stage, storage, function: owner } of glsl.variables) {
    if (stage !== glsl.stage || file !== glsl.pass.file || OF_CLIP_SPACE.includes(name)) continue;
    const valueIn = (shader: OpenShader) => shader.read(owner ? `${owner}.${name}` : name)?.value;
    if (valueIn(glsl)) compare(name, valueIn);
    if (storage === 'local' && inGlsl.has(name) && !inWgsl.has(name) && !inWgsl.has(`${name}_`))
      found.push(`${name} is folded away`);
  }
  compare('marks', (shader) => shader.drawMarks());
  compare('plot', (shader) => shader.drawPlot(300, 200));
  compare('colours', ({ colored }) => colored.map(({ name, hue }) => [name, hue]));
  compare('controls', ({ controls }) => controls);
  compare('passes', ({ passes, bar }) => [passes.map(({ name }) => name), bar]);
  return found;
}

async function differencesOf(site: Site, figure: Figure): Promise<string[]> {
  const found: string[] = [];
  for (const glsl of [figure.shader, ...figure.stepShaders.values()]) {
    const attributes: Settings = { ...glsl.attributes, language: 'wgsl' };
    const wgsl = await openPublished(site, figure.published, attributes);
    found.push(...differences(glsl, wgsl));
    if (glsl === figure.shader && !glsl.hasBuffers) {
      const [wanted, given] = [glsl, wgsl].map((shader) => shader.render(24, 16).rgba);
      if (given?.some((level, at) => Math.abs(level - (wanted?.[at] ?? NaN)) > 1))
        found.push('another picture');
    }
    wgsl.close();
  }
  return found.map((each) => `${figure.name}: ${each}`);
}

test('each figure has the same values, marks, plot, controls and picture in WGSL', async () => {
  const found: string[] = [];
  const { faults, figures } = await withFigures(join(ROOT, 'essays'), async (site) => {
    for (const figure of site.figures.values()) found.push(...(await differencesOf(site, figure)));
  });
  assert.deepEqual([...faults.errors, ...found], []);
  assert.ok(figures.size > 150);
});

test('settings that name lines, reserved words and GLSL formulas follow the translation', async (t) => {
  const text = `#version 300 es
precision highp float;
uniform float target; // @default 2
uniform bool ref;
out vec4 color;
float wave(float x) { return 2.0 * x; }
float wave(vec2 p) { return p.y; }
void main() {
  vec2 self = gl_FragCoord.xy;
  float move = target * self.x;
  color = vec4(move, float(ref), 0, 1);
}`;
  const shader = await openShader(join(folderWith({ 'a.frag': text }), 'a.frag'), {
    size: { width: 100, height: 100 },
    attributes: {
      language: 'wgsl',
      uniforms: 'target=3; ref=1',
      pixel: '0.105 0.205',
      lines: '10',
      line: '10',
      show: 'move',
      watch: '10:mod(-move, 5.0)',
      marks: 'in self; point self "{ref ? wave(self) + wave(1.0) : 0.0} {mod(-move, 5.0)}"',
    },
  });
  t.after(shader.close);
  assert.deepEqual(shader.problems, []);
  assert.deepEqual(shader.read('move')?.value, [31.5]);
  assert.equal(shader.read('self')?.type, 'vec2f');
  const shown = shader.listing.filter(({ display }) => display === 'shown');
  assert.deepEqual(
    shown.map(({ runs }) => runs.map((run) => run.text).join('')),
    ['  let move_ = target_ * self_.x;'],
  );
  assert.equal(shader.attributes.line, `${shown[0]?.number}`);
  assert.equal(shader.attributes.watch, `${shown[0]?.number}:-move_ - 5.0 * floor(-move_ / 5.0)`);
  assert.match(JSON.stringify(shader.drawMarks()), /"22\.5 3\.5"/);
});
