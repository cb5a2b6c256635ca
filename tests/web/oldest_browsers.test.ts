// What is built holds to .browserslistrc, and the checks that see to it do catch what is newer.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import ts from 'typescript';

import { gapsInScript } from '../../web/browsers/scripts.ts';
import { compileStyles, gapsInStyles } from '../../web/browsers/styles.ts';
import { browsersLacking, findFeature, OLDEST_BROWSERS } from '../../web/browsers/support.ts';

const ROOT = join(import.meta.dirname, '../..');
const built = (pattern: string) =>
  globSync(join(ROOT, 'dist', pattern)).filter((path) => !path.includes('/dist/node/'));

function featuresMissedBy(paths: string[]): string[][] {
  const lib = ['lib.esnext.d.ts', 'lib.dom.d.ts'];
  const program = ts.createProgram(paths, { allowJs: true, lib, types: [], noResolve: true });
  return paths.map((path) => {
    const gaps = gapsInScript(program, program.getSourceFile(path) ?? assert.fail(path));
    return [...new Set(gaps.map(({ feature }) => feature))];
  });
}

test('the docs give the same versions, and Safari 16.4 is among them', () => {
  const page = readFileSync(join(ROOT, 'docs/embedding.md'), 'utf8');
  const stated = [...page.matchAll(/^\| ([\w ]+) \| ([\d.]+) \|$/gm)].map(([, name, version]) =>
    `${name} ${version}`.replace('Safari on iOS', 'ios_saf').toLowerCase(),
  );
  assert.deepEqual(stated.sort(), OLDEST_BROWSERS);
  assert.ok(stated.includes('safari 16.4'));
});

test('newer CSS is compiled away, or else refused', () => {
  const compile = (css: string) => compileStyles('a.css', Buffer.from(css));
  const newer = 'a { --ink: light-dark(red, blue); & b { color: red } }';
  assert.deepEqual(
    gapsInStyles(newer).map(({ feature }) => feature),
    ['css.types.color.light-dark', 'css.selectors.nesting'],
  );
  assert.doesNotMatch(compile(newer), /light-dark|&/);
  for (const css of [
    'a { anchor-name: --a }',
    'a:popover-open { color: red }',
    '@starting-style { a { color: red } }',
    '@media (scripting: none) { a { color: red } }',
    'a { color: rgb(from var(--ink) r g b) }',
    'a { width: round(var(--width), 1px) }',
    'a { width: 1rcap }',
  ]) {
    assert.throws(() => compile(css), /a\.css: css\..* is not in /, css);
  }
});

test('newer APIs and built-ins are found by their types', (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'fragscope-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'newer.ts');
  writeFileSync(
    path,
    `URL.parse('a'); Date.parse('a');
     document.body.checkVisibility();
     document.body.matches(':popover-open');
     Promise.withResolvers(); [1].toSorted();
     new URLSearchParams().size; new Map().size;`,
  );
  assert.deepEqual(featuresMissedBy([path]), [
    [
      'api.URL.parse_static',
      'api.Element.checkVisibility',
      'css.selectors.popover-open',
      'javascript.builtins.Promise.withResolvers',
      'api.URLSearchParams.size',
    ],
  ]);
});

test('the bundles, with their dependencies and Emscripten’s code, use nothing newer', () => {
  /** Our code tests for the first before using it, and CodeMirror for the others. */
  const GUARDED = [
    'api.Document.exitPointerLock',
    'api.Window.requestIdleCallback',
    'api.Window.cancelIdleCallback',
    'javascript.builtins.Intl.Segmenter',
  ];
  const scripts = built('**/*.js');
  assert.ok(scripts.length >= 8);
  // The playground has the editor's dependencies, which are slow to read, and lint reads the rest.
  const read = scripts.filter((path) => !path.endsWith('playground.js'));
  const missed = featuresMissedBy(read).flatMap((features, index) =>
    features.filter((each) => !GUARDED.includes(each)).map((each) => `${read[index]}: ${each}`),
  );
  assert.deepEqual(missed, []);
  for (const path of scripts) assert.ok(!readFileSync(path, 'utf8').includes('light-dark('), path);
  for (const path of built('**/*.css'))
    assert.deepEqual(gapsInStyles(readFileSync(path, 'utf8')), []);
});

test('the WebAssembly is valid with only features that those browsers have', () => {
  /** Binaryen's names, and MDN's. */
  const FEATURES = {
    simd: 'fixed-width-SIMD',
    'bulk-memory': 'bulk-memory-operations',
    'sign-ext': 'sign-extension-operations',
    'nontrapping-float-to-int': 'non-trapping-float-to-int-conversions',
    'mutable-globals': 'definitions.global.mut',
  };
  for (const name of Object.values(FEATURES)) {
    const path = ['webassembly', ...name.split('.')];
    assert.ok(findFeature(path), name);
    assert.deepEqual(browsersLacking(path), []);
  }
  const modules = built('**/*.wasm');
  assert.ok(modules.length >= 3);
  const flags = Object.keys(FEATURES).map((name) => `--enable-${name}`);
  for (const path of modules)
    execFileSync('wasm-opt', [path, '--mvp-features', ...flags], { stdio: 'pipe' });
});
