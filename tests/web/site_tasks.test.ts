// Building the course of docs/exercises.md, and marking answers to it.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { buildSite } from '../../web/site/build.ts';
import { filesUnder } from '../../web/site/output.ts';
import { type Files, folderWith, manualExamples, ROOT, writeFiles } from './site_folder.ts';

const examples = manualExamples('exercises.md');
const { 'dot.frag': DOT = '', 'hoop.frag': HOOP = '', 'rings.md': RINGS = '' } = examples;
const WITHHELD = '---\nsolutions: withheld\n---\n';
const SAMPLE = readFileSync(join(ROOT, 'tests/samples/answers_v1.json'), 'utf8');

async function build(folder: string) {
  const out = join(folder, '_site');
  const errors = [...(await buildSite({ folder, out })).faults.errors];
  const holding = (text: string) =>
    filesUnder(out)
      .filter((file) => readFileSync(file).includes(text))
      .map((file) => file.slice(out.length + 1));
  return { errors: errors.map((error) => error.slice(folder.length + 1)), holding };
}

test('withholding takes every trace of a solution out of the site', async () => {
  const folder = folderWith({
    ...examples,
    'hoop.frag': HOOP.replace('out vec4', '#include "secret.glsl" // TOP_SECRET\nout vec4'),
    'secret.glsl': '// TOP_SECRET\n',
  });
  const traces = async (changes: Files) => {
    writeFiles(folder, changes);
    const { errors, holding } = await build(folder);
    assert.deepEqual(errors, []);
    return holding('TOP_SECRET')
      .map((path) => path.replace(/\w+\.txt$/, 'WGSL').replace(/sources-\w+/, 'SOURCES'))
      .sort();
  };
  const shown = [
    'assets/SOURCES/shaders/hoop.frag',
    'assets/SOURCES/shaders/secret.glsl',
    'assets/shaders/hoop.frag',
    'assets/shaders/secret.glsl',
    'assets/solutions/WGSL',
    'rings/index.html',
  ];
  const pageSays = (value: string) => RINGS.replace('order', `solutions: ${value}\norder`);
  assert.deepEqual(await traces({}), shown);
  assert.deepEqual(await traces({ 'rings.md': pageSays('withheld') }), []);
  assert.deepEqual(await traces({ 'rings.md': RINGS, 'index.md': WITHHELD }), []);
  assert.deepEqual(await traces({ 'rings.md': pageSays('shown') }), shown);
});

test('a withheld solution that a link would publish fails the build, as does a misspelling', async () => {
  const errorsWith = async (index: string) =>
    (await build(folderWith({ ...examples, 'index.md': index }))).errors.join('\n');
  assert.match(await errorsWith(`${WITHHELD}[It](hoop.frag)`), /^rings.md:10: .* is withheld, but/);
  assert.match(await errorsWith('---\nsolutions: hide\n---'), /^index.md:2: .*shown, withheld$/);
});

test("a prediction's faults are reported at their lines", async () => {
  const faults: [settings: string, line: number, message: RegExp][] = [
    ['pixel: 0.5 0.5', 0, /needs 'ask: VARIABLE'/],
    ['ask: distance', 1, /no variable 'distance'/],
    ['ask: p.z', 1, /vec2, which has no 'p.z'/],
    ['ask: p\nfigure: dash', 2, /no figure 'dash'/],
    ['ask: p\nuniforms: size=1', 2, /size/],
    ['ask: p\nuniforms: radius', 2, /NAME=VALUE/],
    ['ask: p\npixel: 30 40', 2, /fractions/],
    ['ask: p\ntime: noon', 2, /takes a number/],
    ['ask: p\nwithin: -1', 2, /negative/],
    ['ask: p\nask: p', 2, /set twice/],
    ['ask: p\nanswer: 1', 2, /no setting 'answer'/],
    ['ask: root', 1, /no one can type/],
    ['ask: never', 1, /no value at that pixel/],
  ];
  let page = '::: figure dot\nsrc: dot.frag\nsize: 8 8\n:::\n';
  const starts = faults.map(([settings], at) => {
    const start = page.split('\n').length;
    page += `::: predict q${at}\n${settings}\n:::\n`;
    return start;
  });
  const extra = 'float root = sqrt(dist); if (dist > 9.0) { float never = 1.0; }\n  color =';
  const { errors } = await build(
    folderWith({ 'a.md': page, 'dot.frag': DOT.replace('color =', extra) }),
  );
  assert.equal(errors.length, faults.length, errors.join('\n'));
  faults.forEach(([, line, message], at) => {
    assert.ok(errors[at]?.startsWith(`a.md:${(starts[at] ?? 0) + line}: error`), errors[at]);
    assert.match(errors[at] ?? '', message);
  });
});

function check(files: Files, ...args: string[]) {
  const cwd = folderWith({});
  writeFiles(join(cwd, 'lessons'), examples);
  writeFiles(cwd, files);
  const call = [join(ROOT, 'web/site/main.ts'), 'check', 'lessons', ...args];
  const result = spawnSync(process.execPath, call, { cwd, encoding: 'utf8' });
  assert.deepEqual(readdirSync(join(cwd, 'lessons')).sort(), Object.keys(examples).sort());
  return result;
}

test('the frozen sample is marked as the manual says, however it was saved', () => {
  const manual = readFileSync(join(ROOT, 'docs/exercises.md'), 'utf8');
  const [, table = ''] = /check lessons ada\.json\nada\.json([^`]+)/.exec(manual) ?? [];
  const windows = `\uFEFF${SAMPLE.replaceAll('\n', '\r\n').replaceAll('\\n', '\\r\\n')}`;
  const files = { ada: SAMPLE, bom: windows, wide: Buffer.from(windows, 'utf16le') };
  const { status, stdout } = check(files, ...Object.keys(files));
  assert.equal(stdout, `ada${table}\nbom${table}\nwide${table}\n`);
  assert.equal(status, 0);
});

test("a stranger's file gets no credit on its word, no file, no terminal and no endless time", () => {
  const fileOf = (answers: object) => JSON.stringify({ fragscopeAnswers: 1, answers });
  const hoop = (source: string) =>
    fileOf({ 'rings/hoop': { kind: 'exercise', passed: true, source } });
  const looping = (condition: string) =>
    hoop(DOT.replace('color =', `for (int i = 0; ${condition}; i++) dist = sin(dist); color =`));
  const guess = { kind: 'prediction', passed: true, guess: [3] };
  const files = {
    boast: hoop(DOT),
    guess: fileOf({ 'dots/centre': guess, 'rings/hoop': guess, 'a\x1b[2J\n\u202e': guess }),
    thief: hoop('#include "hoop.frag"\n'),
    climber: hoop(`#include "${'../'.repeat(20)}${join(ROOT, 'shaders/lib/ops.glsl')}"\n`),
    shouter: hoop('#version 300 es\n#error \x1b]0;owned\x07\n'),
    endless: looping('i != -1'),
    slow: looping('i < 200000'),
    cut: SAMPLE.slice(0, 99),
    newer: SAMPLE.replace('"fragscopeAnswers": 1', '"fragscopeAnswers": 2'),
    other: '[]',
    damaged: fileOf({ '\x1b[1m': { kind: 'exercise' } }),
    honest: hoop(HOOP),
  };
  const { status, stdout, stderr } = check(files, '--seconds=2', 'absent', ...Object.keys(files));
  const sheet = (name: string) => stdout.split('\n\n').find((each) => each.startsWith(name)) ?? '';
  assert.match(sheet('boast'), /0 of 3 passed[^]*hoop +failed +5,\d{3} of 38,400 pixels differ/);
  assert.match(sheet('guess'), /centre +failed +guessed 3[^]*not marked: rings\/hoop, a\\u\{1b\}/);
  assert.match(sheet('thief'), /hoop +failed +dot.frag:1: .*hoop.frag/);
  assert.match(sheet('climber'), /hoop +failed +dot.frag:1: /);
  assert.match(sheet('shouter'), /hoop +failed +dot.frag:2: /);
  assert.match(sheet('endless'), /hoop +failed +(dot.frag:10: this loop may be endless|too slow)/);
  assert.match(sheet('slow'), /hoop +failed +too slow: stopped after 2 s/);
  assert.match(sheet('honest'), /1 of 3 passed/);
  assert.match(
    stderr,
    /absent: error: cannot read[^]*cut: .*JSON[^]*newer: .*newer version[^]*other: .*not a file that[^]*damaged: .*damaged/,
  );
  assert.doesNotMatch((stdout + stderr).replaceAll('\n', ''), /\p{C}/u);
  assert.equal(status, 1);
});

test("an answer's comments do not decide its language", () => {
  // WGSL reserves this name, so there the uniform has another.
  const renamed = (text: string) => text.replaceAll('radius', 'target');
  const source = `${renamed(HOOP)}// In WGSL, main has @fragment.\n`;
  const answers = { 'rings/hoop': { kind: 'exercise', passed: true, source } };
  const files = {
    'lessons/dot.frag': renamed(DOT),
    'lessons/hoop.frag': renamed(HOOP),
    'lessons/dots.md': renamed(examples['dots.md'] ?? ''),
    'lessons/rings.md': RINGS.replace('hint:', 'uniforms: target=0.8\nhint:'),
    ada: JSON.stringify({ fragscopeAnswers: 1, answers }),
  };
  const { stdout, stderr } = check(files, 'ada');
  assert.match(stdout, /hoop +passed/, stderr);
});

test('a call without answers is a wrong one', () => {
  assert.equal(check({}).status, 2);
});
