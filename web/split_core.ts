// Usage: node split_core.ts BINARYEN_FOLDER CORE.wasm DEFERRED.wasm [WASM_OPT_FLAG...]
//
// Moves out of the page's core the functions and the text that only its deferred requests need, since
// many pages never make one. CORE.wasm must still have its functions' names, and loses them here.
// `Engine.extend` joins the two parts again.

import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { globSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** The handlers of src/api/service.h, and whatever names a `deferred` namespace, as it is mangled. */
const DEFERRED_HANDLER = /DeferredRouteTo|8deferred/;
/** The functions of that namespace itself. The core calls them only once it is not held back. */
const DEFERRED_FUNCTION = /^_ZNK?9fragscope((3api|4eval)(12_GLOBAL__N_1)?)?8deferred/;
/**
 * In expressions. The optimiser merges functions that are alike under the name of one, so a small
 * function with a deferred name may also stand for one that is needed at once.
 */
const LEAST_DEFERRED_SIZE = 40;
/** A string literal in UTF-8. It has words in it, so that no table of numbers can pass for one. */
const STRING = /(?<=\0)(?=[^\0]*?[a-z]{2} [a-z]{2})[\n -~\x80-\xf0]+(?=\0)/g;
/** Text that only deferred code reads may say so, since so long a string is near many numbers. */
const MARKED_TABLE = /deferred table: [\n -~]+/g;
/** The start of a row in the table of built-ins, up to its help. */
const BUILTIN_HELP = /\{"\w+",\s+(?:\w+|(?:"[^"]*"\s*)+),\s+"([^"]+)"/g;
const BUILTINS = join(import.meta.dirname, '../src/program/builtins_*.cpp');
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

/** The core's memory as it starts, found by starting it with imports that do nothing. */
function memoryOf(binary: Uint8Array<ArrayBuffer>): Buffer {
  const module = new WebAssembly.Module(binary);
  const imports: Record<string, Record<string, () => void>> = {};
  for (const each of WebAssembly.Module.imports(module))
    (imports[each.module] ??= {})[each.name] = () => {};
  const exported = Object.values(new WebAssembly.Instance(module, imports).exports);
  const memory = exported.find((each) => each instanceof WebAssembly.Memory);
  return Buffer.from(memory?.buffer ?? new ArrayBuffer());
}

/** Some text in the core's memory, and what stands there until the deferred part starts. */
interface DeferredText {
  address: number;
  text: string;
  blank: string;
}

/** They are over half of the library, and only the editor's help reads them. */
function libraryComments(memory: Buffer): DeferredText[] {
  const blanksAndLines = (comment: string) => comment.replace(/./g, '').padStart(comment.length);
  return readdirSync(LIBRARY)
    .filter((name) => name.endsWith('.glsl'))
    .map((name) => {
      const text = readFileSync(join(LIBRARY, name), 'latin1');
      const address = memory.indexOf(text, 0, 'latin1');
      if (address < 0) throw new Error(`${core} does not hold ${name} as it is now`);
      return { address, text, blank: text.replace(/(^\/\/.*\n)+/gm, blanksAndLines) };
    });
}

/** A table points to it, but only the editor and the diagrams show it. */
function builtinsHelp(memory: Buffer): DeferredText[] {
  return globSync(BUILTINS)
    .flatMap((file) => [...readFileSync(file, 'latin1').matchAll(BUILTIN_HELP)])
    .map(([, text = '']) => ({
      address: memory.indexOf(text, 0, 'latin1'),
      text,
      blank: ' '.repeat(text.length),
    }));
}

function markedTables(memory: Buffer): DeferredText[] {
  return [...memory.toString('latin1').matchAll(MARKED_TABLE)].map(({ index, 0: text }) => ({
    address: index,
    text,
    blank: ' '.repeat(text.length),
  }));
}

/** Every number in a module's code, since any may be an address. A wide one counts as two. */
function numbersIn(file: string): Set<number> {
  const numbers = new Set<number>();
  const code = run('wasm-dis', file).replace(/^ \(data .*/gm, '');
  for (const [digits] of code.matchAll(/(?<=[ =])(0x[\da-f]+|\d+)\b/g))
    numbers.add(Number(BigInt(digits) & 0xffffffffn)).add(Number(BigInt(digits) >> 32n));
  return numbers;
}

/** The strings that deferred code points into, and that no other code and no table points near. */
function deferredStrings(memory: Buffer): DeferredText[] {
  const [needed, wanted] = [numbersIn(core), numbersIn(deferred)];
  for (let at = 0; at < memory.length; at += 4) needed.add(memory.readUInt32LE(at));
  const found: DeferredText[] = [];
  for (const { index, 0: text } of memory.toString('latin1').matchAll(STRING)) {
    const near = Array.from({ length: text.length + 2 }, (_, i) => index - 1 + i);
    if (wanted.has(index) && !near.some((address) => needed.has(address)))
      found.push({ address: index, text, blank: ' '.repeat(text.length) });
  }
  return found;
}

function deferText(): void {
  const binary = readFileSync(core);
  const memory = memoryOf(binary);
  const segments: string[] = [];
  const texts = [libraryComments, builtinsHelp, markedTables, deferredStrings].flatMap((find) =>
    find(memory),
  );
  for (const { address, text, blank } of texts) {
    const bytes = Buffer.from(text, 'latin1');
    const offset = binary.indexOf(bytes);
    // Text that is also part of other text cannot be told from it.
    if (offset < 0 || offset !== binary.lastIndexOf(bytes)) continue;
    binary.write(blank, offset, 'latin1');
    segments.push(
      `(data (i32.const ${address}) "${bytes.toString('hex').replace(/../g, '\\$&')}")`,
    );
  }
  writeFileSync(core, binary);
  const listing = run('wasm-dis', deferred).replace(/\)\s*$/, () => `${segments.join('\n')})`);
  writeFileSync(`${deferred}.wat`, listing);
  run('wasm-as', `${deferred}.wat`, '-o', deferred);
}

deferText();
