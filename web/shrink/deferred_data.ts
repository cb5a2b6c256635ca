// Finds the tables and the text in the core's memory that only its deferred part reads.

import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The start of a row in the table of built-ins, up to its help. */
const BUILTIN_HELP = /\{"\w+",\s+(?:\w+|(?:"[^"]*"\s*)+),\s+"([^"]+)"/g;
const BUILTINS = join(import.meta.dirname, '../../src/program/builtins_*.cpp');

/** In the linker's map: the address, the size and the origin of a piece of read-only data. */
const MAPPED_PIECE = /^ +([\da-f]+) +[\da-f]+ +([\da-f]+) +(\S+:\(\.rodata\b.*)/gm;
const TEXT = /^[\t\n -\xff]+\0$/;
/**
 * The C library's tables, virtual tables, what is only copied, and what is the deferred code's own.
 * Like text, and like a lone `string_view`, these are known by their start. A number that falls
 * deeper in one, or on its end, does so by chance.
 */
const KNOWN_BY_START = /libc\.a|_ZTV|Lconstinit|8deferred|kLibraryFiles/;
const START_BYTES = 64;
const STRING_VIEW_BYTES = 8;
/** With its operands. A figure that is held back shows no error: see `Reporter::isTerse`. */
const ERROR_CALL =
  /^( +)\(call \$_ZN9fragscope(?:8Reporter(?:5error|5fatal|7tooDeep|10needsEs300)|7Checker(?:10expectType|12requireEs300))E.*\n(?:\1 .*\n)*/gm;

/** It reads as empty until the deferred part starts. */
interface DeferredText {
  address: number;
  text: string;
}

interface Piece {
  address: number;
  end: number;
  isText: boolean;
  isKnownByStart: boolean;
}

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

/** A table points to it, but only the editor and the diagrams show it. */
function builtinsHelp(memory: Buffer): DeferredText[] {
  return globSync(BUILTINS)
    .flatMap((file) => [...readFileSync(file, 'latin1').matchAll(BUILTIN_HELP)])
    .map(([, text = '']) => ({
      address: memory.indexOf(text, 0, 'latin1'),
      text,
    }));
}

/** Every number in a module's code, since any may be an address. A wide one counts as two. */
function numbersIn(listing: string): number[] {
  const code = listing.replace(/^ \(data .*/gm, '');
  return [...code.matchAll(/(?<=[ =])(0x[\da-f]+|-?\d+)\b/g)].flatMap(([digits]) =>
    [0n, 32n].map((shift) => Number((BigInt(digits) >> shift) & 0xffffffffn)),
  );
}

function piecesOf(linkMap: string, memory: Buffer): Piece[] {
  return [...linkMap.matchAll(MAPPED_PIECE)].map(([, start = '', size = '', origin = '']) => {
    const address = parseInt(start, 16);
    const end = address + parseInt(size, 16);
    const isText = TEXT.test(memory.toString('latin1', address, end));
    const isKnownByStart =
      isText || end - address <= STRING_VIEW_BYTES || KNOWN_BY_START.test(origin);
    return { address, end, isText, isKnownByStart };
  });
}

/** Takes out of a listing the constants that it hands straight to the reporter of errors. */
function withoutErrorTexts(listing: string): { rest: string; texts: number[] } {
  const texts: number[] = [];
  const take = (_: string, address: string) => (texts.push(+address), '');
  const rest = listing.replace(ERROR_CALL, (call, indent: string) => {
    const constant = '\\(i32\\.const (\\d+)\\)';
    const choice = `(?<=^${indent} \\(select\\n(?:${indent}  \\(i32\\.const \\d+\\)\\n)?)`;
    return call
      .replace(new RegExp(`${choice}${indent}  ${constant}`, 'gm'), take)
      .replace(new RegExp(`^${indent} ${constant}`, 'gm'), take);
  });
  if (texts.length === 0) throw new Error('the core reports no error');
  return { rest, texts };
}

function wordsIn(memory: Buffer, from: number, to: number): number[] {
  const words: number[] = [];
  for (let at = from; at + 4 <= to; at += 4) words.push(memory.readUInt32LE(at));
  return words;
}

/** The pieces that the deferred code leads to, through any tables, and that nothing else does. */
function deferredPieces(memory: Buffer, pieces: Piece[], core: string, deferred: string) {
  const pieceAt: (Piece | undefined)[] = [];
  for (const piece of pieces) {
    const end = Math.min(piece.end, piece.isKnownByStart ? piece.address + START_BYTES : Infinity);
    for (let at = piece.address; at < end; at++) pieceAt[at] = piece;
  }
  const reachedFrom = (numbers: number[], alsoJustPast: boolean) => {
    const reached = new Set<Piece>();
    const reach = (addresses: number[]) => {
      for (const address of addresses) {
        // A loop over a table may know only its end.
        const before = alsoJustPast && pieceAt[address - 1]?.isKnownByStart === false;
        for (const piece of [pieceAt[address], before && pieceAt[address - 1]])
          if (piece) reached.add(piece);
      }
    };
    reach(numbers);
    for (const piece of reached)
      if (!piece.isText) reach(wordsIn(memory, piece.address, piece.end));
    return reached;
  };
  const { rest, texts } = withoutErrorTexts(core);
  const wanted = reachedFrom([...numbersIn(deferred), ...texts], false);
  const others = pieces.filter((piece) => !wanted.has(piece)).map(({ address }) => address);
  const last = pieces.at(-1)?.end ?? 0;
  const writable = wordsIn(memory, last & ~3, last + 65536);
  const needed = reachedFrom([...numbersIn(rest), ...writable], true);
  const alsoNeeded = reachedFrom(others, false);
  return [...wanted].filter((piece) => !needed.has(piece) && !alsoNeeded.has(piece));
}

function segmentOf(address: number, bytes: Buffer): string {
  return ` (data (i32.const ${address}) "${bytes.toString('hex').replace(/../g, '\\$&')}")\n`;
}

/** Takes and gives both parts as listings. */
export function deferData(
  core: string,
  deferred: string,
  coreBinary: Uint8Array<ArrayBuffer>,
  linkMap: string,
) {
  const memory = memoryOf(coreBinary);
  const pieces = piecesOf(linkMap, memory);
  if (pieces.length === 0) throw new Error('the linker’s map shows no data');
  const left = Buffer.from(memory);
  const moved: [from: number, to: number][] = [];
  for (const { address, text } of builtinsHelp(memory)) {
    // Text that is also part of other text cannot be told from it.
    if (address < 0 || address !== memory.lastIndexOf(text, undefined, 'latin1')) continue;
    left.fill(0, address, address + text.length);
    moved.push([address, address + text.length]);
  }
  for (const { address, end } of deferredPieces(memory, pieces, core, deferred)) {
    left.fill(0, address, end);
    moved.push([address, end]);
  }

  const first = pieces[0]?.address ?? 0;
  const kept = segmentOf(first, left.subarray(first, left.findLastIndex((byte) => byte !== 0) + 1));
  const added = moved
    .sort(([a], [b]) => a - b)
    .map(([from, to]) => segmentOf(from, memory.subarray(from, to)));
  const beforeFunctions = /^(?= \(func )/m;
  return {
    core: core.replace(/^ \(data .*\n/gm, '').replace(beforeFunctions, () => kept),
    deferred: deferred.replace(beforeFunctions, () => added.join('')),
  };
}
