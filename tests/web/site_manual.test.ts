// A site's manual, as the builder makes it.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';

import { buildSite } from '../../web/site/build.ts';
import { searchIn } from '../../web/site/manual/client/search.ts';
import { type Files, folderWith, manualExamples } from './site_folder.ts';

const FILES = {
  'essays/index.md': '---\nmanual: ../book/README.md\n---\n# Home\n\n[Set up](../book/setup.md)',
  'essays/discs.md': '# Discs\n\n## three.js',
  'book/README.md': `# Handbook

See [the notes](../NOTES.md).

## First

- [Setting up](setup.md)\\
  Before [the changes](../CHANGES.md).
- [An essay](../essays/discs.md)

## Later

- [Changes](../CHANGES.md)
- [Again](setup.md)`,
  'book/setup.md':
    '# Setup\n\nWatch it.\n\n## three.js\n\n| a | b |\n| - | - |\n| `--watch` | <b>x</b> |',
  'CHANGES.md': '# Changes\n\n## Watch\n\n[Hosts](book/setup.md#threejs)\n\n## Watch',
  'NOTES.md': 'Private.',
};

async function build(files: Files = {}) {
  const folder = folderWith({ ...FILES, ...files });
  const site = await buildSite({ folder: join(folder, 'essays'), out: join(folder, 'out') });
  const tidy = (messages: Set<string>) =>
    [...messages].map((message) => message.replaceAll(`${folder}/`, ''));
  return {
    site,
    errors: tidy(site.faults.errors),
    warnings: tidy(site.faults.warnings),
    paths: [...site.output.files.keys()],
    text: (path: string) => String(site.output.files.get(path)),
  };
}

test('the index gives the pages, their groups and their order, and they are no essays', async () => {
  const { site, errors, text } = await build();
  assert.deepEqual(errors, []);
  assert.deepEqual(
    site.manual?.groups.map(({ title, pages }) => [title, ...pages.map(({ route }) => route)]),
    [
      ['First', 'manual/setup/'],
      ['Later', 'manual/changes/'],
    ],
  );
  assert.match(text('manual/setup/index.html'), /rel="next" href="..\/..\/manual\/changes\/"/);
  assert.match(text('index.html'), /href=".\/manual\/setup\/">Set up/);
  assert.doesNotMatch(text('index.html'), /Essay 2|<h3>Setup/);
  assert.match(text('discs/index.html'), /href="..\/manual\/">Manual/);
  assert.match(text('playground/index.html'), /id="manual">/);
});

test('a site without a manual has no link to one, and may have an essay of that name', async () => {
  const { errors, text } = await build({ 'essays/index.md': '# Home', 'essays/manual.md': '# A' });
  assert.deepEqual(errors, []);
  assert.doesNotMatch(text('index.html'), />Manual</);
  assert.match(text('playground/index.html'), /id="manual" hidden>/);
});

test("its headings have a code host's anchors, and an essay's keep theirs", async () => {
  const { text } = await build();
  assert.match(text('manual/changes/index.html'), /id="watch".*setup\/#threejs".*id="watch-1"/s);
  assert.match(text('discs/index.html'), /id="three-js"/);
});

test('only what lies with the index is published, and other links keep their words', async () => {
  const { errors, warnings, paths, text } = await build({
    'book/setup.md':
      '## three.js\n[a](a.txt) [b](../src/b.cpp#L1) [c](../src) [d](d.md)\n\n```mermaid\ngraph TD\n```',
    'book/a.txt': 'a',
    'book/d.md': 'd',
    'src/b.cpp': 'b',
  });
  assert.deepEqual(errors, []);
  assert.deepEqual(
    paths.filter((path) => path.startsWith('assets/files/')).map((path) => path.split('/').at(-1)),
    ['a.txt'],
  );
  const page = text('manual/setup/index.html');
  const words = [...page.matchAll(/<a class="unpublished" title="[^"]*">(\w)</g)];
  assert.equal(words.map(([, word]) => word).join(''), 'bcd');
  assert.match(warnings.join(), /^book\/setup.md:2: warning: .* does not list 'd.md'[^\n]*$/);
  assert.match(page, /<details[^>]*><summary>A diagram.*graph TD/);
});

test('a page may have a figure', async () => {
  const { errors, text, paths } = await build({
    'book/disc.frag': manualExamples()['disc.frag'] ?? '',
    'book/setup.md': '## three.js\n\n::: figure disc\nsrc: disc.frag\n:::',
  });
  assert.deepEqual(errors, []);
  const [, shader = ''] =
    /src="\.\.\/\.\.\/([^"]*disc.frag)"/.exec(text('manual/setup/index.html')) ?? [];
  assert.ok(paths.includes(shader));
});

for (const [files, fault] of [
  [{ 'CHANGES.md': '\n[a](book/setup.md#three-js)' }, /^CHANGES.md:2: .* no anchor 'three-js'/],
  [{ 'CHANGES.md': '[a](src/gone.cpp)' }, /^CHANGES.md:1: .* no file 'src\/gone.cpp'/],
  [{ 'book/README.md': '- [a](gone.md)' }, /^book\/README.md:1: .* no file 'gone.md'/],
  [{ 'essays/manual.md': '# A' }, /essays\/manual.md makes the same page/],
  [{ 'essays/index.md': '---\nmanual: ../book\n---' }, /index.md:2: .* takes the Markdown file/],
  [{ 'essays/index.md': '---\nmanual: discs.md\n---' }, /index.md:2: .* an essay too/],
] as const) {
  test(`the build fails with ${fault.source}`, async () => {
    const { errors } = await build(files);
    assert.equal(errors.length, 1);
    assert.match(errors.join(), fault);
  });
}

test('the search finds sections, with the query as typed first', async () => {
  const { site, text } = await build();
  const find = searchIn(JSON.parse(text(site.manual?.searchData ?? '')));
  const [first, ...others] = find('--watch');
  assert.equal(first?.section.address, 'manual/setup/#threejs');
  assert.deepEqual(first?.excerpt, ['a · b · ', '--watch', ' · x']);
  assert.equal(others.length, 3);
  assert.equal(find('watch')[0]?.section.heading, 'Watch');
  assert.deepEqual(
    find('chnges host').map(({ section }) => section.address),
    ['manual/changes/#watch'],
  );
  for (const query of ['private', '(', '\\', '[watch zebra']) assert.deepEqual(find(query), []);
});
