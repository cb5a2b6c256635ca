import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { buildSite } from '../../web/site/build.ts';
import { liveText } from '../../web/site/reference.ts';
import {
  type Files,
  folderWith,
  manualExamples,
  pixelsOfPoster,
  ROOT,
  writeFiles,
} from './site_folder.ts';

const examples = manualExamples();
const DISC = { 'disc.frag': examples['disc.frag'] ?? '', 'discs.md': examples['discs.md'] ?? '' };

async function build(folder: string) {
  const out = join(folder, '_site');
  const site = await buildSite({ folder, out });
  const bytes = (path: string) => readFileSync(join(out, path));
  return { errors: [...site.faults.errors], bytes, text: (path: string) => String(bytes(path)) };
}

async function built(files: Files) {
  const site = await build(folderWith(files));
  assert.deepEqual(site.errors, []);
  return site;
}

test("the manual's examples build together", async () => {
  assert.equal(Object.keys(examples).length, 19);
  const site = await built(examples);
  assert.match(site.text('terms/index.html'), /<math[^>]*display="block"/);
  assert.match(site.text('practice/index.html'), /<ins>.*abs/);
  assert.match(site.text('index.html'), /One distance makes a disc\./);
});

test('a poster is the picture, and the table comes from the comments', async () => {
  const site = await built(DISC);
  const page = site.text('discs/index.html');
  const poster = await pixelsOfPoster(
    site.bytes(/assets\/posters\/\w+\.webp/.exec(page)?.[0] ?? ''),
  );
  const red = (x: number, y: number) => poster.data[4 * (y * poster.width + x)];
  // The radius is a quarter of the height: 100 pixels.
  assert.deepEqual([red(240, 200), red(240, 105), red(240, 95), red(0, 0)], [255, 255, 0, 0]);
  assert.match(page, /<code>dist<\/code>.*The distance to the rim: negative inside\./);
  // Pixel (288, 200) of 480×400 is 0.2425 from the centre.
  assert.match(page, /<code class="live">dist <span[^>]*>−0\.25[78]</);
});

test('a poster has its figure’s marks, and a still its plot', async () => {
  const marked = DISC['discs.md'].replace(
    'fold',
    'marks: in p; point (0.5, 0.25) "<a>"\nplot: across p.x; curve dist',
  );
  const site = await built({ ...DISC, 'discs.md': marked });
  const page = site.text('discs/index.html');
  const poster = site.text(/assets\/posters\/\w+\.svg/.exec(page)?.[0] ?? '');
  // A unit is 200 of its 480×400 pixels.
  assert.match(poster, /viewBox="0 0 480 400".*<circle cx="340" cy="150".*>&lt;a&gt;</);
  const picture = await pixelsOfPoster(Buffer.from(poster));
  assert.equal(picture.data[4 * (200 * 480 + 240)], 255);
  assert.match(page, /class="plot".*>dist = −0\.25[78]</);
});

test('marks in a space that bends get a warning at its line', async () => {
  const frag = DISC['disc.frag'].replace('  color =', '  vec2 bent = sin(4.0 * p);\n  color =');
  const folder = folderWith({
    'disc.frag': frag,
    'a.md': '::: figure a\nsrc: disc.frag\npixel: 0.6 0.6\nmarks: in p; axes\n  in bent; axes\n:::',
  });
  const { faults } = await buildSite({ folder, out: join(folder, '_site') });
  assert.match([...faults.warnings].join(), /^\S.*a\.md:5: warning: marks `in bent`: [^:]*$/);
});

test('files as people save them give the same page', async () => {
  const saved = (text: string) => `\uFEFF${text.trimEnd().replaceAll('\n', '\r\n')}`;
  const odd = await built({ ...DISC, 'discs.md': saved(DISC['discs.md']) });
  assert.equal(odd.text('discs/index.html'), (await built(DISC)).text('discs/index.html'));
  const { errors } = await build(folderWith({ 'a.md': Buffer.from('\uFEFF# A', 'utf16le') }));
  assert.match(errors.join(), /a\.md:1: error: .*UTF-8/);
});

test("a shader's text and comments stay text", async () => {
  const frag = DISC['disc.frag'].replace('The distance to the rim', '<img src=x> &amp;');
  const page = (await built({ ...DISC, 'disc.frag': frag })).text('discs/index.html');
  assert.ok(page.includes('&lt;img src=x&gt; &amp;amp;') && !page.includes('<img src=x>'));
});

test('prices, code and colons are left alone', async () => {
  const text = 'From $5 to $10, f(r), `$x$ {{y}}`.\n\n::: note\n```\n:::\n```\n:::';
  const page = (await built({ 'a.md': text })).text('a/index.html');
  assert.ok(page.includes('From $5 to $10, f(r), <code class="unbroken">$x$ {{y}}</code>.'));
  assert.match(page, /<code>:::\n?<\/code>/);
});

test('links lead to pages, anchors and copies of files, whatever their names', async () => {
  const site = await built({
    'a.md': '[b](b%20%231.md#x) ![dot](<art/my dot.svg>) [home](/)',
    'b #1.md': '## X\n\n## X',
    'art/my dot.svg': '<svg/>',
  });
  const page = site.text('a/index.html');
  assert.ok(page.includes('<a href="../b%20%231/#x">b</a>') && page.includes('<a href="../">home'));
  assert.equal(site.text(decodeURI(/assets\/files\/[^"]+/.exec(page)?.[0] ?? '')), '<svg/>');
  assert.match(site.text('b #1/index.html'), /href="#x-2"[^]*id="x-2"/);
});

test('the course follows `order`, and other pages come after it', async () => {
  const page = (title: string, order: number) => `---\norder: ${order}\n---\n# ${title}`;
  const site = await built({
    'a.md': '# Index',
    'b.md': page('Late', 10),
    'c.md': page('Early', 2),
  });
  assert.match(site.text('index.html'), /Early[^]*Late[^]*reference[^]*Index/);
  assert.match(site.text('c/index.html'), /rel="next" href="..\/b\/"/);
});

test('a build removes and replaces only what a build wrote', async () => {
  const folder = folderWith({ 'a.md': '# A', 'b.md': '# B', '_site/CNAME': 'mine' });
  await build(folder);
  rmSync(join(folder, 'b.md'));
  const site = await build(folder);
  assert.ok(!existsSync(join(folder, '_site/b')));
  assert.equal(site.text('CNAME'), 'mine');

  writeFiles(folder, { 'c.md': '# C', '_site/c/index.html': 'mine' });
  assert.match((await build(folder)).errors.join(), /would overwrite/);
  assert.equal(site.text('c/index.html'), 'mine');
});

test('a live value never rounds a non-zero to zero', () => {
  const reading = { value: [-0.004, 0, 2.46], text: '' };
  assert.equal(liveText(reading, { name: 'v', decimals: 1 }), '(−0.004, 0.0, 2.5)');
  assert.equal(liveText(reading, { name: 'v', decimals: 0, component: 2 }), '2');
});

test('the command exits 0, 1 for a fault in the input, and 2 for a wrong call', () => {
  const cwd = folderWith({ 'good/a.md': '# A', 'bad/a.md': '\n[x](#x)', 'assets/assets.md': '' });
  const calls: [string, number, RegExp][] = [
    ['build good', 0, /Built 2 pages/],
    ['--help', 0, /usage/],
    ['build bad', 1, /^bad.a\.md:2: error: /],
    ['build assets', 1, /rename this file/],
    ['build gone', 1, /no such folder/],
    ['serve gone', 1, /no such file or directory/],
    ['publish good', 2, /usage/],
    ['serve good --port eighty', 2, /takes a number/],
  ];
  for (const [call, status, message] of calls) {
    const args = [join(ROOT, 'web/site/main.ts'), ...call.split(' ')];
    const run = spawnSync(process.execPath, ['--no-warnings', ...args], { cwd, encoding: 'utf8' });
    assert.equal(run.status, status, call);
    assert.match(run.stdout + run.stderr, message);
  }
});
