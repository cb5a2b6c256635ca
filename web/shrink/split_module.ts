// Usage: node split_module.ts BINARYEN_FOLDER WHOLE.wasm NAME.wasm PART[,PART...] [WASM_OPT_FLAG...]
//
// Splits a module into NAME.wasm and a NAME-PART.wasm for each of the parts of parts.ts that are
// named, since many pages never need those. Each gets the functions and the data that nothing before
// it needs. WHOLE.wasm must have its functions' names, and the linker's map must be NAME.wasm.map.
// web/api/parts.ts joins them again.

import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { callGraphOf, functionsOfParts } from './call_graph.ts';
import { withFunctionsInOrder } from './function_order.ts';
import { lendThroughTable, withFewerStandIns, withoutLentExports } from './joints.ts';
import { shareOutData } from './part_data.ts';
import { PARTS } from './parts.ts';

const [binaryen = '', whole = '', first = '', names = '', ...flags] = process.argv.slice(2);

function run(tool: string, ...words: string[]): string {
  return execFileSync(join(binaryen, tool), [...words, ...flags], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
}

function assemble(file: string, listing: string, ...options: string[]): void {
  writeFileSync(`${file}.wat`, listing);
  run('wasm-as', `${file}.wat`, '-o', file, ...options);
}

const parts = names.split(',').map((name) => {
  if (!PARTS[name]) throw new Error(`parts.ts has no part called '${name}'`);
  return { ...PARTS[name], file: first.replace(/\.wasm$/, `-${name}.wasm`) };
});
const moved = functionsOfParts(callGraphOf(run('wasm-dis', whole)), parts);

// The parts import from each other under this name, so those of two builds refuse to join.
const build = `core-${createHash('sha256').update(readFileSync(whole)).digest('hex').slice(0, 12)}`;
copyFileSync(whole, first);
// wasm-split makes two modules of one, so the parts come off one at a time, from the last.
for (const [index, { file }] of [...parts.entries()].reverse()) {
  if (!moved[index]?.length) throw new Error(`${whole} has nothing for ${file}`);
  writeFileSync(`${file}.txt`, moved[index].join('\n'));
  run(
    'wasm-split',
    ...[first, '--debuginfo', '--split-funcs', `@${file}.txt`, '-o1', first, '-o2', file],
    ...['--export-prefix', '%', '--import-namespace', build, '--placeholder-namespace', build],
  );
  if (index > 0) assemble(first, withoutLentExports(run('wasm-dis', first)), '--debuginfo');
}

const files = [first, ...parts.map(({ file }) => file)];
const [rest = '', ...later] = files.map((file) => run('wasm-dis', file));
const listings = shareOutData(
  lendThroughTable([withFewerStandIns(withoutLentExports(rest), build), ...later]),
  parts,
  readFileSync(first),
  readFileSync(`${first}.map`, 'latin1'),
);
files.forEach((file, index) =>
  assemble(file, withFunctionsInOrder(listings[index] ?? '', readFileSync(file))),
);
