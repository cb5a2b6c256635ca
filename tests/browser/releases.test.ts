// A page or a script from a cache, after the server has moved on to another release.

import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test, type TestContext } from 'node:test';

import { buildSite } from '../../web/site/build.ts';
import { folderWith, manualExamples, writeFiles } from '../web/site_folder.ts';
import { allReady, HEAD, useFigures } from './figure_page.ts';
import { eventually, ROOT, serve } from './harness.ts';

const DIST = join(ROOT, 'dist');
const RELEASE = readFileSync(join(DIST, 'release.txt'), 'utf8');
const OTHER = 'f'.repeat(RELEASE.length);

const { 'disc.frag': DISC = '', 'discs.md': ESSAY = '' } = manualExamples();
const { server, newPage, show } = await useFigures({ 'plain.frag': DISC });
const FIGURE = '<frag-scope src="plain.frag"></frag-scope>';

/** For the rest of the test, these files differ from dist's in their release alone. */
function serveOtherRelease(context: TestContext, ...names: string[]): void {
  for (const name of names) {
    const text = readFileSync(join(DIST, name), 'latin1').replaceAll(RELEASE, OTHER);
    server.files.set(name, Buffer.from(text, 'latin1'));
    context.after(() => server.files.delete(name));
  }
}

test('every script asks for its files by release, and every such file holds it', () => {
  const named = globSync('**/*.js', { cwd: DIST, exclude: ['node', 'types'] }).flatMap((script) => [
    ...readFileSync(join(DIST, script), 'utf8').matchAll(/"\.\/(fragscope[^"?]*)([^"]*)"/g),
  ]);
  assert.ok(named.length > 10);
  for (const [, name = '', query] of named) {
    assert.equal(query, `?fragscope=${RELEASE}`, name);
    assert.ok(readFileSync(join(DIST, name)).includes(RELEASE), name);
  }
});

test('a script refuses the core of another release, and has itself fetched again', async (t) => {
  serveOtherRelease(t, 'fragscope.wasm');
  server.requests.length = 0;
  const figure = await show(t, FIGURE);
  assert.match(await figure.part('failure').innerText(), /another release.*reload the page/);
  await eventually(async () => server.requests.filter((path) => path === 'fragscope.js').length, 2);
});

test('a figure refuses the later scripts of another release, and keeps its values', async (t) => {
  serveOtherRelease(t, 'fragscope-diagrams.js', 'fragscope-editor.js');
  const figure = await show(t, FIGURE.replace('>', ' marks="in p">'));
  assert.match(await figure.part('notice').innerText(), /another release.*reload the page/);
  assert.equal((await figure.read('dist')).length, 1);
});

const folder = folderWith({ 'disc.frag': DISC, 'discs.md': ESSAY });
const build = () => buildSite({ folder, out: join(folder, '_site') });
const { runtime } = await build();
const site = await serve(join(folder, '_site'));
after(site.close);

test('a site’s pages load only files that are named after their content', async (t) => {
  const page = await newPage(t);
  site.requests.length = 0;
  await page.goto(`${site.url}discs/`);
  await allReady(page);
  await page.getByRole('button', { name: 'Edit' }).click();
  await page.locator('.cm-line').first().waitFor();
  await page.goto(`${site.url}embed.html#source=${encodeURIComponent(DISC)}`);
  await page.locator('[part="value"]').first().waitFor();
  await page.goto(`${site.url}playground/`);
  await page.getByRole('button', { name: 'Open' }).click();
  await page.waitForFunction(
    () => document.querySelector<HTMLImageElement>('#examples img')?.naturalWidth,
  );
  await page.goto(`${site.url}workbench/`);
  await page.waitForFunction('!!globalThis.workbenchReport');
  assert.deepEqual(
    site.requests.filter((path) => !/[-/][\da-f]{12}[/.]|^favicon/.test(path)),
    ['discs/index.html', 'embed.html', 'playground/index.html', 'workbench/index.html'],
  );
});

test('another page embeds a site’s script and shader by their plain names', async (t) => {
  const page = await newPage(t);
  site.files.set(
    'other.html',
    `${HEAD}<script type="module" src="fragscope.js"></script>
    <frag-scope src="assets/shaders/disc.frag" marks="in p; point (0, 0)"></frag-scope>`,
  );
  await page.goto(`${site.url}other.html`);
  await page.locator('[part="mark"]').first().waitFor({ state: 'attached' });
});

test('an old page says to reload, and runs no later shader or script', async (t) => {
  const page = await newPage(t);
  const old = readFileSync(join(folder, '_site/discs/index.html'), 'utf8');
  writeFiles(folder, { 'disc.frag': `${DISC}// Later.\n` });
  await build();
  t.after(() => site.files.clear());

  site.files.set('discs/index.html', old);
  await page.goto(`${site.url}discs/`);
  assert.match(await page.locator('[part="failure"]:visible').innerText(), /404.*reload the page/);
  assert.ok(await page.locator('.still').isVisible());
  assert.ok(await page.getByText('Some of this page did not load').isHidden());

  site.files.set('discs/index.html', old.replaceAll(runtime.release, OTHER));
  await page.reload();
  assert.ok(await page.getByText('Some of this page did not load').isVisible());
});
