// The examples of docs/embedding.md, as written, with the shaders that the page names.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { buildSync } from 'esbuild';

import type { FragScope } from '../../web/element/element.ts';
import { allReady, FigureOnPage, HEAD, useFigures } from './figure_page.ts';
import { assertNear, eventually, PHONE, ROOT, serve } from './harness.ts';

const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');
const PAGE = read('docs/embedding.md');
const [PLAIN = '', INLINE = '', FRAME = '', ...OTHERS] = [
  ...PAGE.matchAll(/```html\n([^]*?)```/g),
].map((match) => match[1]);
const SHADERS = [
  'shaders/lessons/circle.frag',
  'shaders/lessons/circle.vert',
  'shaders/lessons/view.glsl',
  'shaders/examples/ripples.frag',
  'shaders/examples/ink.frag',
  'shaders/examples/ink_buffer.frag',
];
const { server, newPage, show } = await useFigures(
  Object.fromEntries(SHADERS.map((path) => [basename(path), read(path)])),
);

test('the examples of marks and of plots draw', async (t) => {
  const examples = [...read('docs/diagrams.md').matchAll(/```html\n([^]*?)```/g)];
  const marked = await show(t, examples.map(([, html]) => html).join(''));
  assert.equal(await marked.part('mark').count(), 2);
  assert.match(
    `${await new FigureOnPage(marked.page, 1).part('plot').textContent()}`,
    /opacity = 1/,
  );
  assert.equal(await marked.page.locator('[part="notice"]').count(), 0);
});

test('the figures work, from another origin and through a bundler', async (t) => {
  assert.deepEqual(OTHERS, [], 'an example has no test');
  const other = await serve();
  t.after(other.close);
  other.headers['access-control-allow-origin'] = '*';
  const bundled = buildSync({
    stdin: { contents: "import './dist/fragscope.js';", resolveDir: ROOT },
    bundle: true,
    format: 'esm',
    write: false,
  });
  server.files.set('app.js', bundled.outputFiles[0]?.text ?? 404);

  const page = await newPage(t);
  for (const script of [`${other.url}fragscope.js`, 'app.js']) {
    server.files.set('index.html', HEAD + PLAIN.replace('fragscope.js', script) + INLINE);
    await page.goto(server.url);
    await allReady(page);
    // The lesson's colour, which is opaque at the centre.
    assertNear((await new FigureOnPage(page).read('fragColor')).slice(0, 3), [0.55, 0.8, 1], 1e-6);
    await eventually(() => new FigureOnPage(page).color(0.5, 0.5), [140, 204, 255]);
    assert.equal((await new FigureOnPage(page, 1).read('color'))[2], 0.5);
  }
  assert.deepEqual(other.requests, ['fragscope.js', 'fragscope.wasm']);
});

test('the iframe opens on its line, and on a phone all of it fits', async (t) => {
  const page = await newPage(t, PHONE);
  server.files.set('index.html', HEAD + FRAME.replace('https://example.org/shaders/', server.url));
  await page.goto(server.url);
  const inside = page.frameLocator('iframe');
  await inside.locator('[part="banner"]', { hasText: 'distA' }).waitFor();
  assert.deepEqual(await inside.locator('[part="notice"]').allInnerTexts(), []);
  const box = async (part: string) =>
    (await inside.locator(`[part="${part}"]`).boundingBox()) ?? assert.fail(part);
  const [code, controls, bar] = [await box('code'), await box('controls'), await box('bar')];
  assert.ok(code.height >= 140 && code.y + code.height <= controls.y, JSON.stringify(code));
  const outer = (await page.locator('iframe').boundingBox()) ?? assert.fail();
  assertNear([bar.y + bar.height], [outer.y + outer.height], 3);
  const line = (await inside.locator('[aria-current]').boundingBox()) ?? assert.fail();
  assert.ok(line.y >= code.y && line.y + line.height <= code.y + code.height);
});

test('no example of an attribute gets a notice', async (t) => {
  const table = /## Attributes([^]*?)\n## /.exec(PAGE)?.[1] ?? '';
  const examples = [...table.matchAll(/^\| `(\w+)` \|(.*?)\|(.*)/gm)].flatMap(
    ([, name = '', values = '', meaning = '']) =>
      [...values.matchAll(/`(.+?)`/g)].map(([, value = '']) => ({
        name,
        value,
        src: /(\w+\.frag)`/.exec(meaning)?.[1] ?? 'circle.frag',
      })),
  );
  assert.ok(examples.length > 30);
  const figure = await show(t, '<frag-scope src="circle.frag" style="width: 300px"></frag-scope>');
  for (const example of examples) {
    const complaints = await figure.host.evaluate(async (host: FragScope, { name, value, src }) => {
      host.setAttribute('src', src);
      await host.ready;
      host.setAttribute(name, value);
      const shown = host.shadowRoot?.querySelectorAll('[part="notice"], [part="failure"]') ?? [];
      const texts = [...shown].map((each) => each.textContent).filter(Boolean);
      if (name !== 'src') host.removeAttribute(name);
      return texts;
    }, example);
    assert.deepEqual(complaints, [], `${example.name}="${example.value}"`);
  }
});
