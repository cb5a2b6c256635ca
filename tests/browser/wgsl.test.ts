// WGSL in a page: the site's switch, the editor, and the playground's exports.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { after, test } from 'node:test';
import type { Page } from 'playwright-core';

import { buildSite } from '../../web/site/build.ts';
import { folderWith, manualExamples } from '../web/site_folder.ts';
import { seriousFindings } from './accessibility.ts';
import { codeLine, linkOf, press, RAMP, source, typeAfter, valueOf, visit } from './editing.ts';
import { allReady } from './figure_page.ts';
import { eventually, ROOT, serve, useBrowser } from './harness.ts';

const { 'disc.frag': DISC = '' } = manualExamples();
const ESSAY = `# Discs

It has {{dist}}. Make it [larger](figure:disc?set.radius=0.8&pixel=0.5,0.5&line=11).

::: figure disc
src: disc.frag
marks: in p; length (0, 0), p "{radius > 0.6 ? 1 : 0} big"
:::

::: exercise ring
src: disc.frag
solution: ring.frag

Make it a ring.
:::
`;
const www = folderWith({});
const lessons = folderWith({
  'index.md': ESSAY,
  'disc.frag': DISC,
  'ring.frag': DISC.replace('length(p) - radius', 'abs(length(p) - radius) - 0.1'),
});
assert.deepEqual([...(await buildSite({ folder: lessons, out: www })).faults.errors], []);
const server = await serve(www);
after(server.close);
const open = useBrowser();

const WAVE = `struct Settings {
  depth: f32, // How deep. @range 0 1 @default 0.5
}
@group(0) @binding(0) var<uniform> settings: Settings;
/* Rises /* and falls. */ */
fn wave(x: f32) -> f32 { return settings.depth * sin(x); }
@fragment
fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let level = wave(0.0) + 0.25;
  return vec4f(level, at.xy / 64, 1);
}
`;

async function switchTo(page: Page, language: string): Promise<void> {
  await page.locator('.languages').getByRole('button', { name: language }).click();
  await allReady(page);
}

const distance = async (page: Page) => (await valueOf(page, 'dist'))?.[0]?.toFixed(1);

test('a reader of GLSL fetches nothing of WGSL, and the switch keeps values, marks and links', async (t) => {
  const page = await open(t);
  server.requests.length = 0;
  await visit(page, server.url);
  await page.getByRole('link', { name: 'larger' }).click();
  await page.getByText('Solution', { exact: true }).click();
  await eventually(() => distance(page), '-0.8');
  assert.deepEqual(
    server.requests.filter((path) => /wgsl|solutions/.test(path)),
    [],
  );

  await switchTo(page, 'WGSL');
  const figure = page.locator('frag-scope').first();
  assert.match((await source(page)) ?? '', /let dist = length\(p\) - radius;/);
  assert.equal(await distance(page), '-0.8');
  await figure.getByText('1 big').first().waitFor();
  await eventually(() => page.locator('[data-type-of=p]').textContent(), 'vec2f');
  await eventually(
    () =>
      page
        .locator('.solution ins:visible')
        .innerText()
        .then((text) => text.trim()),
    'let dist = abs(length(p) - radius) - 0.1;',
  );
  assert.deepEqual(await seriousFindings(page), []);

  await visit(page, server.url);
  assert.match((await source(page)) ?? '', /@fragment/);
  await page.getByRole('link', { name: 'larger' }).click();
  await eventually(() => distance(page), '-0.8');
  assert.match(await figure.locator('[part~=line][aria-current]').innerText(), /let dist/);
  assert.equal(await page.locator('.link-note').count(), 0);
  await switchTo(page, 'GLSL');
  assert.equal(await source(page), DISC);
});

test('a link that is clicked while WGSL is on its way waits for it', async (t) => {
  const page = await open(t);
  await visit(page, server.url);
  const { promise: clicked, resolve } = Promise.withResolvers<void>();
  await page.route('**/fragscope-wgsl.js*', (route) => clicked.then(() => route.continue()));
  await page.locator('.languages').getByRole('button', { name: 'WGSL' }).click();
  await page.getByRole('link', { name: 'larger' }).click();
  resolve();
  await page.locator('[part~=line][aria-current]', { hasText: 'let dist' }).waitFor();
  await eventually(() => distance(page), '-0.8');
});

test('an exercise is solved in WGSL, each language keeps its own edit, and the teacher marks it', async (t) => {
  const page = await open(t);
  await visit(page, server.url);
  const exercise = page.locator('.exercise');
  const text = () =>
    exercise
      .locator('frag-scope')
      .evaluate((figure: HTMLElement & { source: string }) => figure.source);
  const edit = async (line: string, typed: string) => {
    if (!(await exercise.locator('.cm-content').isVisible()))
      await exercise.getByRole('button', { name: 'Edit' }).click();
    await exercise.locator('.cm-line', { hasText: line }).click({ position: { x: 4, y: 4 } });
    await page.keyboard.press('End');
    await page.keyboard.insertText(typed);
    await eventually(async () => (await text()).includes(typed), true);
  };
  await edit('float dist', ' // Mine.');
  await switchTo(page, 'WGSL');
  assert.doesNotMatch(await text(), /Mine/);
  await edit(
    'let dist',
    ' return vec4f(vec3f(1.0 - smoothstep(-0.01, 0.01, abs(dist) - 0.1)), 1.0);',
  );
  await press(page, 'Check');
  await exercise.locator('.verdict', { hasText: 'That matches' }).waitFor();
  await switchTo(page, 'GLSL');
  assert.match(await text(), /Mine/);
  await switchTo(page, 'WGSL');
  assert.match(await text(), /abs\(dist\)/);

  const download = page.waitForEvent('download');
  await press(page, 'Download my answers');
  const marked = spawnSync(
    'node',
    [join(ROOT, 'web/site/main.ts'), 'check', lessons, await (await download).path()],
    { encoding: 'utf8' },
  );
  assert.match(marked.stdout, /ring +passed/, marked.stderr);
});

test('the editor colours, completes and explains WGSL, and words its errors', async (t) => {
  const page = await open(t);
  await visit(page, `${server.url}playground/${linkOf(WAVE)}`);
  const classed = (kind: string) => page.locator(`.cm-line .${kind}`).allTextContents();
  assert.ok((await classed('keyword')).includes('vec4f'));
  assert.ok((await classed('directive')).includes('@fragment'));
  assert.ok((await classed('comment')).includes('/* Rises /* and falls. */ */'));
  await page.locator('[part=control][data-uniform="settings.depth"]').waitFor();

  await typeAfter(page, 'let level', ' let x = inverseS');
  await page.locator('.cm-completionLabel', { hasText: 'inverseSqrt' }).click();
  await page.keyboard.type('(');
  await page.locator('.hint-line', { hasText: 'fn inverseSqrt(x: T) -> T' }).waitFor();
  await page.keyboard.type('true');
  await page.keyboard.press('End');
  await page.keyboard.type(';');
  await page
    .getByText(/inverseSqrt.*bool/)
    .filter({ visible: true })
    .first()
    .waitFor();

  await codeLine(page, 'let level').locator('.function', { hasText: 'wave' }).click();
  await page.locator('.hint-line', { hasText: 'fn wave(x: f32) -> f32' }).waitFor();
  await typeAfter(page, 'struct Settings', ' @al');
  await page.locator('.cm-completionLabel', { hasText: '@align' }).waitFor();
});

test('the playground exports GLSL as WGSL that it opens again', async (t) => {
  const page = await open(t);
  await visit(page, `${server.url}playground/${linkOf(RAMP)}`);
  const wanted = await valueOf(page, 'uv');
  await press(page, 'Export');
  await page.locator('dialog').getByRole('button', { name: 'WGSL' }).click();
  const preview = page.locator('dialog [aria-label=WGSL]');
  await preview.waitFor();
  const text = await preview.evaluate(
    (shown: HTMLTextAreaElement) => shown.value ?? shown.textContent,
  );
  assert.match(text, /Bindings, in group 0/);
  await visit(page, `${server.url}playground/${linkOf(text)}`);
  assert.deepEqual(await valueOf(page, 'uv'), wanted);
});
