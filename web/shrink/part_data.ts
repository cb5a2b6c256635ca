// Gives each table and each text in a module's memory to the first of its parts that reads it.

import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import type { Part } from './parts.ts';

/** The start of a row in the table of built-ins, up to its help. */
const BUILTIN_HELP = /\{"\w+",\s+(?:\w+|(?:"[^"]*"\s*)+),\s+"([^"]+)"/g;
const BUILTINS = join(import.meta.dirname, '../../src/program/builtins_*.cpp');

/** In the linker's map: the address, the size and the origin of a piece of read-only data. */
const MAPPED_PIECE = /^ +([\da-f]+) +[\da-f]+ +([\da-f]+) +(\S+:\(\.rodata\b.*)/gm;
const TEXT = /^[\t\n -\xff]+\0$/;
/**
 * The C library's tables, virtual tables, what is only copied, and what is a later part's own.
 * Like text, and like a lone `string_view`, these are known by their start. A number that falls
 * deeper in one, or on its end, does so by chance.
 */
const KNOWN_BY_START = /libc\.a|_ZTV|Lconstinit|kLibraryFiles/;
const START_BYTES = 64;
const STRING_VIEW_BYTES = 8;
/**
 * A table with a part's name goes to that part even if an earlier one has its address, as happens
 * when a function that only returns it is inlined. A smaller one may have been merged with its like.
 */
const LEAST_OWN_BYTES = 1024;
/** With its operands. A figure that is held back shows no error: see `Reporter::isTerse`. */
const ERROR_CALL =
  /^( +)\(call \$_ZN9fragscope(?:8Reporter(?:5error|5fatal|7tooDeep|10needsEs300)|7Checker(?:10expectType|12requireEs300))E.*\n(?:\1 .*\n)*/gm;

interface Stretch {
  address: number;
  end: number;
}

interface Piece extends Stretch {
  origin: string;
  isText: boolean;
  isKnownByStart: boolean;
}

/** The module's memory as it starts, found by starting it with imports that do nothing. */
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
function builtinsHelp(memory: Buffer): Stretch[] {
  return globSync(BUILTINS)
    .flatMap((file) => [...readFileSync(file, 'latin1').matchAll(BUILTIN_HELP)])
    .flatMap(([, text = '']) => {
      const address = memory.indexOf(text, 0, 'latin1');
      // Text that is also part of other text cannot be told from it.
      const isAlone = address >= 0 && address === memory.lastIndexOf(text, undefined, 'latin1');
      return isAlone ? [{ address, end: address + text.length }] : [];
    });
}

/** Every number in a module's code, since any may be an address. A wide one counts as two. */
function numbersIn(listing: string): number[] {
  const code = listing.replace(/^ \(data .*/gm, '');
  return [...code.matchAll(/(?<=[ =])(0x[\da-f]+|-?\d+)\b/g)].flatMap(([digits]) =>
    [0n, 32n].map((shift) => Number((BigInt(digits) >> shift) & 0xffffffffn)),
  );
}

function piecesOf(linkMap: string, memory: Buffer, parts: Part[]): Piece[] {
  return [...linkMap.matchAll(MAPPED_PIECE)].map(([, start = '', size = '', origin = '']) => {
    const address = parseInt(start, 16);
    const end = address + parseInt(size, 16);
    const isText = TEXT.test(memory.toString('latin1', address, end));
    const isKnownByStart =
      isText ||
      end - address <= STRING_VIEW_BYTES ||
      KNOWN_BY_START.test(origin) ||
      parts.some(({ mentions }) => mentions.test(origin));
    return { address, end, origin, isText, isKnownByStart };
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

/**
 * The pieces that the numbers in `later` code lead to, through any tables, and that nothing else
 * does. `parts` are those that this code is of.
 */
function laterPieces(
  memory: Buffer,
  pieces: Piece[],
  numbers: { earlier: number[]; later: number[] },
  parts: Part[],
): Piece[] {
  const pieceAt: (Piece | undefined)[] = [];
  for (const piece of pieces) {
    const end = Math.min(piece.end, piece.isKnownByStart ? piece.address + START_BYTES : Infinity);
    for (let at = piece.address; at < end; at++) pieceAt[at] = piece;
  }
  const reachedFrom = (starts: number[], alsoJustPast: boolean, barred = new Set<Piece>()) => {
    const reached = new Set<Piece>();
    const reach = (addresses: number[]) => {
      for (const address of addresses) {
        // A loop over a table may know only its end.
        const before = alsoJustPast && pieceAt[address - 1]?.isKnownByStart === false;
        for (const piece of [pieceAt[address], before && pieceAt[address - 1]])
          if (piece && !barred.has(piece)) reached.add(piece);
      }
    };
    reach(starts);
    for (const piece of reached)
      if (!piece.isText) reach(wordsIn(memory, piece.address, piece.end));
    return reached;
  };
  const addressesOf = (some: Piece[]) => some.map(({ address }) => address);
  const own = pieces.filter(
    ({ address, end, origin }) =>
      end - address >= LEAST_OWN_BYTES && parts.some(({ mentions }) => mentions.test(origin)),
  );
  const wanted = reachedFrom([...numbers.later, ...addressesOf(own)], false);
  const others = addressesOf(pieces.filter((piece) => !wanted.has(piece)));
  const last = pieces.at(-1)?.end ?? 0;
  const writable = wordsIn(memory, last & ~3, last + 65536);
  const needed = reachedFrom([...numbers.earlier, ...writable], true, new Set(own));
  const alsoNeeded = reachedFrom(others, false, new Set(own));
  return [...wanted].filter((piece) => !needed.has(piece) && !alsoNeeded.has(piece));
}

/** For each byte, the place in `listings` of the one that brings it. */
function ownersOf(memory: Buffer, pieces: Piece[], listings: string[], parts: Part[]): Uint8Array {
  const owners = new Uint8Array(memory.length);
  const give = (stretches: Stretch[], owner: number) => {
    for (const { address, end } of stretches) owners.fill(owner, address, end);
  };
  const [first = '', ...later] = listings;
  const defersWording = parts[0]?.hasWording;
  const { rest, texts } = defersWording ? withoutErrorTexts(first) : { rest: first, texts: [] };
  const numbers = [rest, ...later].map(numbersIn);
  numbers[1]?.push(...texts);
  if (defersWording) give(builtinsHelp(memory), 1);
  for (let owner = 1; owner < listings.length; owner++) {
    const split = { earlier: numbers.slice(0, owner).flat(), later: numbers.slice(owner).flat() };
    give(laterPieces(memory, pieces, split, parts.slice(owner - 1)), owner);
  }
  return owners;
}

function segmentOf(address: number, bytes: Uint8Array): string {
  const escaped = Buffer.from(bytes).toString('hex').replace(/../g, '\\$&');
  return ` (data (i32.const ${address}) "${escaped}")\n`;
}

/**
 * Takes and gives the listings of the module and then of each of its `parts`. What is moved to a
 * part reads as zeros until that starts.
 */
export function shareOutData(
  listings: string[],
  parts: Part[],
  binary: Uint8Array<ArrayBuffer>,
  linkMap: string,
): string[] {
  const whole = memoryOf(binary);
  const pieces = piecesOf(linkMap, whole, parts);
  if (!pieces[0]) throw new Error('the linker’s map shows no data');
  const owners = ownersOf(whole, pieces, listings, parts);

  const segments = listings.map((): string[] => []);
  const left = Buffer.from(whole);
  for (let from = 0, to = 0; from < owners.length; from = to) {
    const owner = owners[from] ?? 0;
    while (owners[to] === owner) to++;
    if (owner === 0) continue;
    segments[owner]?.push(segmentOf(from, whole.subarray(from, to)));
    left.fill(0, from, to);
  }
  const { address } = pieces[0];
  const end = left.findLastIndex((byte) => byte !== 0) + 1;
  segments[0] = [segmentOf(address, left.subarray(address, end))];
  return listings.map((listing, index) =>
    listing
      .replace(/^ \(data .*\n/gm, '')
      .replace(/^(?= \(func )/m, () => segments[index]?.join('') ?? ''),
  );
}
