// Reads operations.txt, and gives each operation its operands.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { accuracyRules, type Rule } from './accuracy.ts';
import { Floats } from './intervals.ts';
import { Seeded } from './seeded.ts';

export interface NumberType {
  /** As WGSL spells it. */
  name: string;
  number: string;
  scalars: number;
}

export interface Operation {
  /** With its operands' types in braces. */
  title: string;
  /** Its operands are a, b, c and d. */
  expression: string;
  /** What WebGPU is given. */
  twin: string;
  operands: NumberType[];
  result: NumberType;
  rule?: Rule;
  /** By sample, then operand, then component. */
  samples: number[][][];
}

const [SINGLES, HALVES] = [new Floats(false), new Floats(true)];
const RULES = { f32: accuracyRules(SINGLES), f16: accuracyRules(HALVES) };

const SHARED_EDGES = [0, 1, -1, 0.5, -0.5, 1.5, -2.5, 2, 3, -7];
const SMALL_COUNTS = [0, 1, 2, 7, 16, 31, 32, 33, 128, 255];
const EDGES: Record<string, number[]> = {
  f32: [...SHARED_EDGES, 1 - 2 ** -24, 2 ** -70, 2 ** 23 + 1, 2 ** 31, -(2 ** 33), 2 ** 127],
  f16: [...SHARED_EDGES, 1 - 2 ** -11, 2 ** -14, 1025, 2048, -300, 65504],
  i32: [...SMALL_COUNTS, -1, -7, -129, 2 ** 24 + 1, 2 ** 31 - 1, -(2 ** 31)],
  u32: [...SMALL_COUNTS, 256, 0x3c00c000, 2 ** 24 + 1, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1],
  bool: Array.from({ length: 16 }, (_, at) => at % 2),
};
const EDGE_PAIRS = 16 * 16;
export const SAMPLES = EDGE_PAIRS + 64;

function randomNumber(number: string, random: Seeded): number {
  if (number === 'bool') return random.below(2);
  if (number === 'u32') return random.word() >>> random.pick([0, 16, 27]);
  if (number === 'i32') return random.word() >> random.pick([0, 16, 27]);
  const size = random.between(2 ** -10, 1) * random.pick([1, 1, 3, 40]);
  return (number === 'f16' ? HALVES : SINGLES).nearest(size * random.pick([1, 1, -1]));
}

/** The first two operands take every pair of edge values, and then all are random. */
function samplesFor(operands: NumberType[], areSmall: boolean, random: Seeded): number[][][] {
  return Array.from({ length: SAMPLES }, (_, sample) =>
    operands.map(({ number, scalars }, operand) =>
      Array.from({ length: scalars }, (_, component) => {
        if (areSmall) return random.below(7) - 3;
        if (sample >= EDGE_PAIRS) return randomNumber(number, random);
        if (operand > 1) return random.pick(EDGES[number]!);
        return EDGES[number]![((sample >> (4 * operand)) + component * (operand + 1)) % 16]!;
      }),
    ),
  );
}

function typeNamed(name: string): NumberType {
  const [, columns = 1, rows = 1] = /^(?:vec|mat)(\d)(?:x(\d))?/.exec(name) ?? [];
  return { name, number: /(\w+)>?$/.exec(name)![1]!, scalars: Number(columns) * Number(rows) };
}

function operationOf(line: string, number: string, size: number, random: Seeded): Operation {
  const spelt = (text: string) =>
    text
      .replaceAll(/\bT\b/g, 'vecN<S>')
      .replaceAll(/\bS\b/g, number)
      .replaceAll(/(?<=vec|mat|x)N/g, `${size}`)
      .replaceAll(/vec1<(\w+)>/g, '$1');
  const [written, resultName = 'T', how, twin] = line.split(' ; ');
  const title = spelt(written!);
  const result = typeNamed(spelt(resultName));
  const operands: NumberType[] = [];
  const expression = title.replaceAll(/\{(.*?)\}/g, (_, name) => {
    return 'abcd'[operands.push(typeNamed(name)) - 1]!;
  });
  const ownName = /^\w+(?=\()|(?<= )[-+*/%](?= )/.exec(expression)?.[0];
  const ruleName = how ?? (number.startsWith('f') ? ownName : undefined);
  return {
    title,
    expression,
    twin: twin ?? expression,
    operands,
    result,
    rule: RULES[result.number === 'f16' ? 'f16' : 'f32'][ruleName ?? ''],
    samples: samplesFor(operands, how === 'small', random),
  };
}

/** Without `everySize`, the lines take turns with the sizes of vectors. */
export function readOperations(everySize: boolean): Operation[] {
  const random = new Seeded(1);
  const operations: Operation[] = [];
  let numbers: string[] = [];
  for (const line of readFileSync(join(import.meta.dirname, 'operations.txt'), 'utf8').split(
    '\n',
  )) {
    if (line.startsWith('[')) numbers = line.slice(1, -1).split(' ');
    if (!line.includes('{') || line.startsWith('//')) continue;
    for (const number of numbers) {
      const sizes = line.includes('{T}') ? [1] : [];
      if (!/\{T\}|N/.test(line)) sizes.push(1);
      else sizes.push(...(everySize ? [2, 3, 4] : [2 + random.below(3)]));
      operations.push(...sizes.map((size) => operationOf(line, number, size, random)));
    }
  }
  return operations;
}
