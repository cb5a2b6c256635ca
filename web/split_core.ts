// Usage: node split_core.ts BINARYEN_FOLDER CORE.wasm DEFERRED.wasm [WASM_OPT_FLAG...]
//
// Moves out of the page's core the functions and the text that only its deferred requests need, since
// many pages never make one. CORE.wasm must still have its functions' names, and loses them here.
// `Engine.extend` joins the two parts again.

import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** The handlers of src/api/service.h, and whatever names a `deferred` namespace, as it is mangled. */
const DEFERRED_HANDLER = /DeferredRouteTo|8deferred/;
/** The functions of that namespace itself. The core calls them only once it is not held back. */
const DEFERRED_FUNCTION = /^_ZNK?9fragscope8deferred/;
/**
 * In expressions. The optimiser merges functions that are alike under the name of one, so a small
 * function with a deferred name may also stand for one that is needed at once.
 */
const LEAST_DEFERRED_SIZE = 40;
const LIBRARY = join(import.meta.dirname, '../shaders/lib');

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
const moved = [...reachedFrom(entries)].filter((name) => !kept.has(name));
if (moved.length === 0) throw new Error(`${core} has no deferred request`);
writeFileSync(`${deferred}.txt`, moved.join('\n'));

// The parts import from each other under this name, so those of two builds refuse to join.
const build = `core-${createHash('sha256').update(readFileSync(core)).digest('hex').slice(0, 12)}`;
run(
  'wasm-split',
  ...[core, '--split-funcs', `@${deferred}.txt`, '-o1', core, '-o2', deferred],
  ...['--export-prefix', '%', '--import-namespace', build, '--placeholder-namespace', build],
);

/** Where the core keeps some text, found by starting it with imports that do nothing. */
function addressesIn(binary: Uint8Array<ArrayBuffer>): (text: Buffer) => number {
  const module = new WebAssembly.Module(binary);
  const imports: Record<string, Record<string, () => void>> = {};
  for (const each of WebAssembly.Module.imports(module))
    (imports[each.module] ??= {})[each.name] = () => {};
  const exported = Object.values(new WebAssembly.Instance(module, imports).exports);
  const memory = exported.find((each) => each instanceof WebAssembly.Memory);
  return (text) => Buffer.from(memory?.buffer ?? new ArrayBuffer()).indexOf(text);
}

/**
 * The comments above the library's functions are over half of it, and only the editor's help reads
 * them. The core gets as many blanks and lines, which the deferred part writes over as it starts.
 */
function deferLibraryComments(): void {
  const binary = readFileSync(core);
  const addressOf = addressesIn(binary);
  const segments = readdirSync(LIBRARY)
    .filter((name) => name.endsWith('.glsl'))
    .map((name) => {
      const text = readFileSync(join(LIBRARY, name));
      const [address, offset] = [addressOf(text), binary.indexOf(text)];
      if (address < 0 || offset < 0) throw new Error(`${core} does not hold ${name} as it is now`);
      const blank = (comment: string) => comment.replace(/./g, '').padStart(comment.length);
      binary.write(text.toString('latin1').replace(/(^\/\/.*\n)+/gm, blank), offset, 'latin1');
      return `(data (i32.const ${address}) "${text.toString('hex').replace(/../g, '\\$&')}")`;
    });
  writeFileSync(core, binary);
  const listing = run('wasm-dis', deferred).replace(/\)\s*$/, () => `${segments.join('\n')})`);
  writeFileSync(`${deferred}.wat`, listing);
  run('wasm-as', `${deferred}.wat`, '-o', deferred);
}

deferLibraryComments();
