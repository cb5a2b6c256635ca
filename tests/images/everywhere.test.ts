// One table of image files through the command line, the site builder, a page and the workbench.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import type { ProbeReport } from '../../web/api/protocol.ts';
import type { FragScope } from '../../web/element/element.ts';
import { buildSite } from '../../web/site/build.ts';
import { allReady, useFigures } from '../browser/figure_page.ts';
import { eventually, ROOT } from '../browser/harness.ts';
import { folderWith, writeFiles } from '../web/site_folder.ts';
import type { Report } from '../workbench/hands.ts';
import { openWindow } from '../workbench/window.ts';
import {
  FOR_BROWSERS,
  JPEGS,
  judge,
  misread,
  PNGS,
  REFUSED,
  RIGHT_LINE,
  type Sample,
  SUM_LINE,
} from './table.ts';

const NATIVE = [join(ROOT, 'build/native/fragscope')];
const PACKAGED = [process.execPath, join(ROOT, 'build/wasm/fragscope-cli.cjs')];

/** A shader may have only 16 samplers, so each group has a folder and a shader of its own. */
const GROUPS = { pngs: PNGS, jpegs: JPEGS };
const showing = (image: string) =>
  `uniform sampler2D image; // @texture ${image}\nvoid mainImage(out vec4 c, vec2 p) { c = texture(image, p); }`;
const FILES = Object.fromEntries([
  ...Object.entries({ ...GROUPS, others: FOR_BROWSERS }).flatMap(([group, samples]) =>
    Object.entries(judge(samples)).map(([name, content]) => [`${group}/${name}`, content]),
  ),
  ...REFUSED.flatMap(([name, bytes]) => [
    [name, bytes],
    [`${name}.frag`, showing(name)],
  ]),
]) as Record<string, string | Buffer>;
const folder = folderWith(FILES);
const { server, newPage, show } = await useFigures(FILES);

function run([program = '', ...before]: string[], ...words: string[]) {
  return spawnSync(program, [...before, ...words], {
    cwd: folder,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
}

function probed(program: string[], group: string): (number | undefined)[] {
  const { stdout, stderr } = run(program, 'probe', `${group}/judge.frag`, '--at', '0,0', '--json');
  assert.equal(stderr, '');
  const { steps } = JSON.parse(stdout) as ProbeReport;
  return ['right', 'sum'].map((name) =>
    Number(steps.findLast((step) => step.name === name)?.value[0]),
  );
}

/** `right` comes from the table. The sums have no outside answer, and must only agree. */
function assertReads(group: string, samples: Sample[], [right, sum]: (number | undefined)[]): void {
  assert.deepEqual(misread(samples, right), []);
  assert.ok(sum && sum === probed(NATIVE, group)[1], `the ${group} differ in their last bits`);
}

const readFigure = (figure: FragScope) =>
  ['right', 'sum'].map((name) => figure.read(name)?.value[0]);

async function assertWorkbenchReads(
  group: string,
  samples: Sample[],
  report: () => Promise<Report>,
) {
  const values = async () => {
    const shown = await report();
    return [RIGHT_LINE, SUM_LINE].map((line) => parseInt(shown[`value ${line}`]?.text ?? ''));
  };
  await eventually(values, [2 ** samples.length - 1, probed(NATIVE, group)[1]]);
}

test('the command line, native and packaged', () => {
  for (const program of [NATIVE, PACKAGED]) {
    for (const [group, samples] of Object.entries(GROUPS)) {
      assertReads(group, samples, probed(program, group));
    }
  }
  for (const [name, , cause] of REFUSED) {
    const words = ['probe', 'pngs/judge.frag', '--at', '0,0', '--texture', `image0=${name}`];
    const { status, stderr } = run(NATIVE, ...words);
    assert.equal(status, 1, name);
    assert.match(stderr, cause);
  }
});

test('the site builder', async () => {
  const figure = (name: string, src: string) => `::: figure ${name}\nsrc: ${src}\n:::\n`;
  const out = join(folder, '_site');
  const essay = Object.keys(GROUPS).map(
    (group) => `${figure(group, `${group}/judge.frag`)}\n{{=right}} {{=sum}}\n`,
  );
  writeFiles(folder, { 'a.md': essay.join('\n') });
  assert.deepEqual([...(await buildSite({ folder, out })).faults.errors], []);
  const page = readFileSync(join(out, 'a/index.html'), 'utf8');
  for (const [group, samples] of Object.entries(GROUPS)) {
    const values = page.matchAll(new RegExp(`<span[^>]*"${group}"[^>]*>(\\d+)<`, 'g'));
    assertReads(
      group,
      samples,
      [...values].map(([, text]) => Number(text)),
    );
  }

  writeFiles(folder, {
    'a.md': REFUSED.map(([name], at) => figure(`f${at}`, `${name}.frag`)).join(''),
  });
  const errors = [...(await buildSite({ folder, out })).faults.errors];
  REFUSED.forEach(([, , cause], at) => assert.match(errors[at] ?? '', cause));
});

test('a page, which also reads what only browsers can', async (t) => {
  const sources = [
    ...[...Object.keys(GROUPS), 'others'].map((group) => `${group}/judge.frag`),
    ...REFUSED.map(([name]) => `${name}.frag`),
  ];
  const body = sources.map((src) => `<frag-scope src="${src}" layout="picture"></frag-scope>`);
  const first = await show(t, body.join(''));
  const figureOf = (src: string) => first.page.locator(`frag-scope[src="${src}"]`);
  for (const [group, samples] of Object.entries(GROUPS)) {
    assertReads(group, samples, await figureOf(`${group}/judge.frag`).evaluate(readFigure));
  }
  const [right] = await figureOf('others/judge.frag').evaluate(readFigure);
  assert.deepEqual(misread(FOR_BROWSERS, right), []);
  for (const [name, , cause] of REFUSED) {
    assert.match(
      (await figureOf(`${name}.frag`).locator('[part="notice"]').allTextContents()).join(),
      cause,
    );
  }
  // The GPU has the same texels: each pixel is white if its image is right.
  const drawn = () => Promise.all(PNGS.map((_, x) => first.color((x + 0.5) / PNGS.length, 0.5)));
  await eventually(
    drawn,
    PNGS.map(() => [255, 255, 255]),
  );
  assert.equal(server.requests.filter((path) => path === 'fragscope-image.wasm').length, 1);
});

test('a page fetches the decoder only for an image file, and reads images without it', async (t) => {
  server.files.set('fragscope-image.wasm', 404);
  t.after(() => server.files.delete('fragscope-image.wasm'));
  server.requests.length = 0;
  const figure = await show(t, '<frag-scope src="disc.frag"></frag-scope>');
  assert.ok(!server.requests.includes('fragscope-image.wasm'));

  const usual = [...PNGS.slice(0, 3), ...JPEGS.slice(-8)];
  for (const [name, content] of Object.entries(judge(usual)))
    server.files.set(`usual/${name}`, content);
  await figure.run((element) => element.setAttribute('src', 'usual/judge.frag'));
  await allReady(figure.page);
  assert.deepEqual(misread(usual, (await figure.run(readFigure))[0]), []);
});

test('the workbench in a page', async (t) => {
  const page = await newPage(t);
  await page.goto(`${server.url}workbench/`);
  await page.waitForFunction(() => 'workbenchReport' in window);
  const report = () => page.evaluate('workbenchReport()') as Promise<Report>;
  const choose = (names: string[]) =>
    page.setInputFiles(
      '#files',
      names.map((name) => join(folder, name)),
    );
  for (const [group, samples] of Object.entries(GROUPS)) {
    await choose(Object.keys(FILES).filter((name) => name.startsWith(`${group}/`)));
    await assertWorkbenchReads(group, samples, report);
  }
  await choose(['cut.jpg.frag', 'cut.jpg']);
  await eventually(async () => /cut short/.test((await report()).notice?.text ?? ''), true);
});

test('the native workbench', async (t) => {
  const own = folderWith(judge(PNGS));
  const { hands } = await openWindow(t, own, ['judge.frag']);
  for (const [group, samples] of Object.entries(GROUPS)) {
    writeFiles(own, judge(samples));
    await assertWorkbenchReads(group, samples, hands.device.report);
  }
  writeFiles(own, { 'baseline.jpg': FILES['cut.jpg'] ?? '' });
  // The notice must outlast the drawing of the picture, which may add one of its own.
  await hands.see(`value ${RIGHT_LINE}`, `${2 ** JPEGS.length - 2}`);
  await hands.seePicture('the first image as wrong', (colorAt) => colorAt(15, 15)[0] === 0);
  await hands.see('notice', /`?baseline\.jpg`? is damaged or cut short/);
});
