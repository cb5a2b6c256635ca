// Usage: node split_core.ts BINARYEN_FOLDER CORE.wasm DEFERRED.wasm [WASM_OPT_FLAG...]
//
// Moves out of the page's core the functions and the data that only its deferred requests need, since
// many pages never make one. CORE.wasm must still have its functions' names, and loses them here.
// The linker's map must be beside it, as CORE.wasm.map.
// `Engine.extend` joins the two parts again.

import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { deferData } from './deferred_data.ts';
import { withFunctionsInOrder } from './function_order.ts';
import { lendThroughTable, withFewerStandIns } from './joints.ts';

/** The handlers of src/api/service.h, and whatever names a `deferred` namespace, as it is mangled. */
const DEFERRED_HANDLER = /DeferredRouteTo|8deferred/;
/** The functions of that namespace itself. The core calls them only once it is not held back. */
const DEFERRED_FUNCTION = /^_ZNK?9fragscope(3api|4eval)?(12_GLOBAL__N_1)?8deferred/;
/** Likewise for one function outside it, which is marked `[[gnu::abi_tag("deferred")]]`. */
const TAGGED_FUNCTION = /^_ZNK?9fragscope\w*B8deferredE/;
/**
 * In expressions. The optimiser merges functions that are alike under the name of one, so a small
 * function with a deferred name may also stand for one that is needed at once.
 */
const LEAST_DEFERRED_SIZE = 40;

const [binaryen = '', core = '', deferred = '', ...flags] = process.argv.slice(2);

function run(tool: string, ...words: string[]): string {
  return execFileSync(join(binaryen, tool), [...words, ...flags], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
}

/** `entries` are the functions that can start without a direct call: by export, or by address. */
function readCallGraph() {
  const callees = new Map<string, string[]>();
  const entries = new Set<string>();
  const dot = run('wasm-opt', core, '--print-call-graph', '--quiet');
  for (const [, name = '', callee, style = ''] of dot.matchAll(
    /^ {2}"([^"]+)" (?:-> "([^"]+)"|(\[.*))/gm,
  )) {
    if (callee) callees.set(name, [...(callees.get(name) ?? []), callee]);
    else if (/gray|rounded/.test(style)) entries.add(name);
  }
  return { callees, entries: [...entries] };
}

const { callees, entries } = readCallGraph();

const sizes = new Map(
  [...run('wasm-opt', core, '--nm', '--quiet').matchAll(/^ +(\S+) : (\d+)/gm)].map(
    ([, name, size]) => [name, Number(size)],
  ),
);

function isDeferred(name: string): boolean {
  if (TAGGED_FUNCTION.test(name)) return true;
  if (!DEFERRED_FUNCTION.test(name)) return entries.includes(name) && DEFERRED_HANDLER.test(name);
  return (sizes.get(name) ?? 0) >= LEAST_DEFERRED_SIZE;
}

function reachedFrom(starts: string[], isLeftOut?: (name: string) => boolean): Set<string> {
  const reached = new Set<string>();
  const reach = (names: string[]) =>
    names.forEach((name) => isLeftOut?.(name) || reached.add(name));
  reach(starts);
  for (const name of reached) reach(callees.get(name) ?? []);
  return reached;
}

const kept = reachedFrom(entries, isDeferred);
const moved = [...reachedFrom(entries)].filter((name) => !kept.has(name) && sizes.has(name));
if (moved.length === 0) throw new Error(`${core} has no deferred request`);
writeFileSync(`${deferred}.txt`, moved.join('\n'));

// The parts import from each other under this name, so those of two builds refuse to join.
const build = `core-${createHash('sha256').update(readFileSync(core)).digest('hex').slice(0, 12)}`;
run(
  'wasm-split',
  ...[core, '--debuginfo', '--split-funcs', `@${deferred}.txt`, '-o1', core, '-o2', deferred],
  ...['--export-prefix', '%', '--import-namespace', build, '--placeholder-namespace', build],
);

const joined = lendThroughTable(
  withFewerStandIns(run('wasm-dis', core), build),
  run('wasm-dis', deferred),
);
const parts = deferData(
  joined.core,
  joined.deferred,
  readFileSync(core),
  readFileSync(`${core}.map`, 'latin1'),
);
for (const [file, listing] of [
  [core, parts.core],
  [deferred, parts.deferred],
] as const) {
  writeFileSync(`${file}.wat`, withFunctionsInOrder(listing, readFileSync(file)));
  run('wasm-as', `${file}.wat`, '-o', file);
}
