// Essays as people write and save them.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';

import { buildSite } from '../../web/site/build.ts';
import { COSTLY, type Files, folderWith } from './site_folder.ts';

async function build(files: Files) {
  const folder = folderWith(files);
  const { faults, pages, output } = await buildSite({ folder, out: join(folder, '_site') });
  return {
    errors: [...faults.errors].map((error) => error.replaceAll(join(folder, '/'), '')),
    pages,
    text: (path: string) => `${output.files.get(path)}`,
  };
}

test('front matter is YAML, and a sentence needs no quotes', async () => {
  const summaries: [written: string, read: string][] = [
    ['summary: >\n  Folded text\n  goes on.', 'Folded text goes on.'],
    ['summary: |-\n  One: two\n  # three', 'One: two\n# three'],
    ['# A remark\nsummary:\n  Below its key.', 'Below its key.'],
    ['summary: "A \\"disc\\": \\u00e9" # Quoted.', 'A "disc": é'],
    ["summary: 'It''s round'", "It's round"],
    ['summary: Round. # A remark.', 'Round.'],
    ['summary: 007', '007'],
    ['summary:', ''],
    ["summary: Discs: a reader's\n  first look", "Discs: a reader's first look"],
    ['summary: What #version does', 'What #version does'],
    ['summary: #version and after', '#version and after'],
    ['summary: `mix` and more', '`mix` and more'],
    ['summary: "Round" things', '"Round" things'],
    ['summary: [Draft] Discs', '[Draft] Discs'],
    ['summary: *Very* round', '*Very* round'],
    ['summary: & so on', '& so on'],
  ];
  const { errors, pages } = await build(
    Object.fromEntries(
      summaries.map(([written], at) => [
        `${100 + at}.md`,
        `${at % 2 ? '\n \n' : ''}---\n${written}\norder: ${at} # Its place.\n${at % 3 ? '---' : '...'}\n# A`,
      ]),
    ),
  );
  assert.deepEqual(errors, []);
  assert.deepEqual(
    pages.slice(0, -1).map(({ front }) => [front.get('summary')?.value, front.get('order')?.value]),
    summaries.map(([, read], at) => [read, `${at}`]),
  );
});

test('what cannot be read is an error at its line', async () => {
  const { errors } = await build({
    'a.md': '\n---\norder: 1\norder: 2\n---',
    'b.md': '---\norder: 1\nsummary: "Never closed\n---',
    'c.md': '---\nsummary:\n  - One\n  - Two\n---',
    'd.md': Buffer.from('# A\n\nCafé', 'latin1'),
    'e.markdown': '# E',
    'e.md': '# E',
  });
  [
    /^a\.md:4: error: .*not valid YAML.*unique/,
    /^b\.md:3: error: .*not valid YAML.*quote/,
    /^c\.md:2: error: 'summary' takes one value/,
    /^d\.md:3: error: this line is not UTF-8/,
    /^e\.md:1: error: e\.markdown makes the same page/,
  ].forEach((message, at) => assert.match(errors[at] ?? '', message));
});

test('.MD and .markdown are essays, and rules and indented samples stay what they are', async () => {
  const sample = '    ::: figure disc\n    src: disc.frag\n    :::\n\n    $$x$$';
  const { errors, text } = await build({
    'a.MD': `# A\n\n[B](b.markdown)\n\n${sample}\n\n::: note\nSo:\n\n    :::\n\nInside.\n:::`,
    'b.markdown': '\n---\n\nBetween rules.\n\n---',
  });
  assert.deepEqual(errors, []);
  assert.match(text('a/index.html'), /href="..\/b\/"/);
  assert.match(text('a/index.html'), /<code>::: figure disc\nsrc: disc.frag\n:::\n\n\$\$x\$\$/);
  assert.match(text('a/index.html'), /<code>:::\n<\/code><\/pre>\s*<p>\s*Inside/);
  assert.match(text('b/index.html'), /<hr>\s*<p>\s*Between rules/);
});

test('a loop that is endless at some pixel is an error at that loop', async () => {
  const endless = (where: string) => `#version 300 es
precision highp float;
#pragma fragscope size 128 8
out vec4 color;
void main() {
  float t = 0.0;
  while (t < 1.0) { ${COSTLY} t += ${where} ? 0.0 : 1.0; }
  color = vec4(t);
}`;
  const { errors } = await build({
    'low.frag': endless('gl_FragCoord.y < 2.0'),
    'all.frag': endless('t < 1.0'),
    'a.md': '::: figure low\nsrc: low.frag\n:::\n::: figure all\nsrc: all.frag\n:::',
  });
  assert.match(errors[0] ?? '', /^a\.md:2: error: .*never finishes\nlow\.frag:7:(\d+:)? error: /);
  assert.match(errors[1] ?? '', /^a\.md:5: error: .*never finishes\nall\.frag:7:(\d+:)? error: /);
});
