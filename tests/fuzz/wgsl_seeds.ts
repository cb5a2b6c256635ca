// Fills a folder with the small WGSL programs that the tests hold, as seeds for the fuzzer.
// Usage: node tests/fuzz/wgsl_seeds.ts FOLDER

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { ROOT, writeFiles } from '../web/site_folder.ts';

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('usage: node tests/fuzz/wgsl_seeds.ts FOLDER');

const textsIn = (under: string, ending: string) =>
  readdirSync(join(ROOT, under))
    .filter((name) => name.endsWith(ending))
    .map((name) => readFileSync(join(ROOT, under, name), 'utf8'));

/** Only what a fragment stage calls reaches the evaluator. */
function withStage(program: string): string {
  if (program.includes('@fragment')) return program;
  const call = program.includes('fn f() {') ? 'f();' : '';
  return `${program}\n@fragment fn main() -> @location(0) vec4f { ${call} return vec4f(1); }`;
}

const seeds = [
  ...textsIn('tests/eval/shaders', '.wgsl'),
  ...textsIn('tests/wgsl/verdicts', '.txt').flatMap((text) => {
    const [shared, ...programs] = text.trim().split('\n\n');
    return programs.map((program) => withStage(`${program}\n${shared}`));
  }),
  ...textsIn('tests/cli', 'wgsl_test.cpp').flatMap((text) =>
    [...text.matchAll(/R"\((.*?)\)"/gs)].map(([, program]) => program!),
  ),
];
writeFiles(folder, Object.fromEntries(seeds.map((seed, at) => [`${at}.wgsl`, seed])));
