// What a build may write, replace and remove, and what it gives away of the author's disk.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, symlinkSync, truncateSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';

import { openShader } from '../../web/node/shader.ts';
import { buildSite } from '../../web/site/build.ts';
import { filesUnder } from '../../web/site/output.ts';
import { folderWith, ROOT, writeFiles } from './site_folder.ts';

const MANIFEST = '.fragscope-site.json';
const shader = (color: string, head = '') =>
  `#pragma fragscope size 4 4\n${head}\nvoid mainImage(out vec4 c, vec2 p) {\n  c = ${color};\n}\n`;
const RED = shader('vec4(1.0, 0.0, 0.0, 1.0)');
const essay = (src: string) => `# A\n\n::: figure d\nsrc: ${src}\n:::\n`;
const text = (...path: string[]) => readFileSync(join(...path), 'utf8');

async function errorsOf(folder: string, out = join(folder, '_site')): Promise<string[]> {
  return [...(await buildSite({ folder, out })).faults.errors];
}

async function build(folder: string, out?: string): Promise<void> {
  assert.deepEqual(await errorsOf(folder, out), []);
}

function command(cwd: string, line: string) {
  const program = [process.execPath, '--no-warnings', join(ROOT, 'web/site/main.ts')];
  return spawnSync('sh', ['-c', `"$@" ${line}`, 'sh', ...program], { cwd, encoding: 'utf8' });
}

test("an author's file is not removed for being where a build would have put it", async () => {
  const folder = folderWith({
    'a.md': `${essay('assets/shaders/disc.frag')}\n::: figure e\nsrc: twin.frag\n:::`,
    'assets/shaders/disc.frag': RED,
    'twin.frag': RED,
    'assets/shaders/twin.frag': RED,
  });
  await build(folder, folder);
  writeFiles(folder, { 'a.md': '# A' });
  await build(folder, folder);
  assert.deepEqual(
    filesUnder(join(folder, 'assets/shaders'))
      .map((file) => basename(file))
      .sort(),
    ['disc.frag', 'twin.frag'],
  );

  // A list of paths alone does not show that a build wrote them.
  const paths = Object.keys(JSON.parse(text(folder, MANIFEST)));
  writeFiles(folder, {
    [MANIFEST]: JSON.stringify([...paths, 'assets/shaders/disc.frag']),
    'a.md': '# B',
  });
  await build(folder, folder);
  assert.equal(text(folder, 'assets/shaders/disc.frag'), RED);
});

test("a build's file stays once the author has changed it, or uses it", async () => {
  const folder = folderWith({ 'a.md': essay('red.frag'), 'red.frag': RED, 'b.md': '# B' });
  await build(folder);
  rmSync(join(folder, 'b.md'));
  writeFiles(folder, {
    '_site/b/index.html': 'mine',
    'a.md': essay('_site/assets/shaders/red.frag'),
  });
  await build(folder);
  assert.equal(text(folder, '_site/b/index.html'), 'mine');
  assert.equal(text(folder, '_site/assets/shaders/red.frag'), RED);
});

test('a poster or a manifest that was cut short is made again', async () => {
  const folder = folderWith({ 'a.md': essay('red.frag'), 'red.frag': RED });
  await build(folder);
  const [poster = ''] = filesUnder(join(folder, '_site/assets/posters'));
  const whole = readFileSync(poster);
  truncateSync(poster, 40);
  await build(folder);
  assert.deepEqual(readFileSync(poster), whole);

  truncateSync(poster, 40);
  truncateSync(join(folder, '_site', MANIFEST), 100);
  writeFiles(folder, { '_site/c/index.html': 'mine', 'c.md': '# C' });
  assert.match((await errorsOf(folder)).join(), /c.index\.html: error: .*would overwrite/);
  rmSync(join(folder, 'c.md'));
  writeFiles(folder, { 'a.md': `${essay('red.frag')}\nMore words.` });
  await build(folder);
  assert.deepEqual(readFileSync(poster), whole);
  assert.match(text(folder, '_site/a/index.html'), /More words/);
  assert.equal(text(folder, '_site/c/index.html'), 'mine');

  writeFiles(folder, { 'a.md': '# A' });
  await build(folder);
  assert.ok(!existsSync(poster));
});

test("distant files work, are listed, and give away no name of the author's folders", async () => {
  const home = folderWith({
    'secret-client/secret lib/level.glsl': '#include "./half.glsl"\nfloat level = 2.0 * HALF;',
    'secret-client/secret lib/half.glsl': '#define HALF 0.125',
    'secret-pictures/dot.png': readFileSync(join(ROOT, 'tests/cli/red_over_blue.png')),
    'secret-notes/linked.glsl': 'const float one = 1.0;',
  });
  const head = `#include "../../secret-client/secret lib/level.glsl"
#include "${join(home, 'secret-client/secret lib/half.glsl')}"
#include "linked.glsl"
// #include "../../secret-notes/linked.glsl"
#pragma fragscope channel 0 ../../secret-pictures/dot.png nearest
uniform sampler2D second; // @texture ../../secret-pictures/dot.png nearest
uniform sampler2D third;`;
  const reads = ['iChannel0', 'second', 'third']
    .map((name) => `texture(${name}, vec2(0.25)).b`)
    .join(' * ');
  const settings = 'src: a.frag\ntextures: third=../../secret-pictures/dot.png nearest vflip';
  const folder = join(home, 'secret-work/secret-essays');
  writeFiles(folder, {
    'a.frag': shader(`vec4(level, ${reads}, one, 1.0)`, head),
    'b.frag': shader('vec4(0.0)', head.replace('third;', 'third; // Unused.')),
    'a.md': `# A\n\n::: exercise d\n${settings}\nsolution: b.frag\ncheck-size: 4 4\n:::\n\n[0.25](figure:d?check=level)`,
  });
  symlinkSync(join(home, 'secret-notes/linked.glsl'), join(folder, 'linked.glsl'));

  const { status, stdout, stderr } = command(folder, 'build .');
  assert.equal(status, 0, stderr);
  assert.deepEqual(stdout.split('\n').slice(0, 4), [
    "Taken from outside the essays' folder:",
    '  ../../secret-client/secret lib/half.glsl, level.glsl',
    '  ../../secret-notes/linked.glsl',
    '  ../../secret-pictures/dot.png',
  ]);
  const out = join(folder, '_site');
  for (const file of filesUnder(out)) {
    const published = file.slice(out.length) + text(file);
    assert.ok(!/secret[- ]/.test(published) && !published.includes(basename(home)), file);
  }

  const [, src = '', textures = ''] =
    /<frag-scope.* src="(.*?)".* textures="(.*?)"/.exec(text(out, 'a/index.html')) ?? [];
  const opened = await openShader(join(out, 'a', src), { attributes: { textures } });
  assert.deepEqual(opened.probe(0, 0).color, [0.25, 1, 1, 1]);
  opened.close();
});

test('a report that cannot be printed exits 1', { skip: !existsSync('/dev/full') }, () => {
  const { status, stderr } = command(folderWith({ 'a.md': '# A' }), 'build . > /dev/full');
  assert.equal(status, 1);
  assert.match(stderr, /^fragscope-site: cannot write to standard output/);
});
