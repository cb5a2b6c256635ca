// Counts the .wgsl files under a folder that Fragscope and Tint accept, and lists those on which
// they disagree. Files with the same text count once.
// Usage: node tests/corpus/wgsl_verdicts.ts FOLDER

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import { openWebGpu } from '../browser/webgpu.ts';
import { countsOf, disagrees, judgeFiles } from '../wgsl/verdict.ts';

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('usage: node tests/corpus/wgsl_verdicts.ts FOLDER');

const byText = new Map(
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith('.wgsl'))
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => [readFileSync(path, 'utf8'), path]),
);
const paths = [...byText.values()].sort();

const webGpu = await openWebGpu();
const judged = await judgeFiles(paths, webGpu).finally(webGpu.close);
for (const [at, each] of judged.entries()) {
  if (disagrees(each)) console.log(`${paths[at]}\n    ${each.verdict}: ${each.ours || each.tints}`);
}
console.log([`${paths.length} files`, ...countsOf(judged)].join('\n'));
