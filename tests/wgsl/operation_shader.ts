// One shader for many operations: a row of pixels for each, with two pixels for each sample. They
// hold the low and the high 16 bits of the result, which floats carry exactly. The operands come
// from a texture, so that no compiler can fold them.

import { PNG } from 'pngjs';

import type { GpuDraw } from '../browser/webgpu.ts';
import type { Drawing } from './command_line.ts';
import type { NumberType, Operation } from './operations.ts';

/** Whether the operands are read at run time, or are constants with or without a type. */
export type Form = 'variables' | 'concrete constants' | 'abstract constants';

const FROM_WORD: Record<string, string> = {
  f32: 'bitcast<f32>(#)',
  f16: 'f16(bitcast<f32>(#))',
  i32: 'i32(#)',
  u32: '#',
  bool: '# != 0',
};

const isFloat = ({ number }: NumberType) => number.startsWith('f');

export function constantText(type: NumberType, values: number[], form: Form): string {
  const literals = values.map((x) => {
    if (type.number === 'bool') return `${x !== 0}`;
    return isFloat(type) ? x.toExponential() : `${x}`;
  });
  const name = form === 'concrete constants' ? type.name : /^(\w+(?=<))?/.exec(type.name)![0];
  return `${name}(${literals.join(', ')})`;
}

/** Statements that leave the result's bits in `bits`. */
export function statementsOf(operation: Operation, expression: string, form: Form): string {
  const { operands, result, samples } = operation;
  let slot = 0;
  const declarations = operands.map((type, at) => {
    if (form !== 'variables')
      return `const ${'abcd'[at]} = ${constantText(type, samples[0]![at]!, form)};`;
    const read = () => FROM_WORD[type.number]!.replace('#', `w${slot++}`);
    return `let ${'abcd'[at]} = ${type.name}(${Array.from({ length: type.scalars }, read)});`;
  });
  const padding = `, ${result.number}()`.repeat(4 - result.scalars);
  const four = `vec4(result${padding})`;
  return `${declarations.join(' ')} let result: ${result.name} = ${expression};
    bits = ${isFloat(result) ? `bitcast<vec4u>(vec4f(${four}))` : `vec4u(${four})`};`;
}

const slotsOf = ({ samples }: Operation) => samples[0]!.flat().length;

function codeOf(cases: string[], slots: number): string {
  const words = Array.from({ length: slots }, (_, at) => `let w${at} = word(place, ${at});`);
  return `
@group(0) @binding(0) var operands: texture_2d<u32>; // @texture operands.png

fn word(place: vec2u, slot: u32) -> u32 {
  let bytes = textureLoad(operands, vec2(place.x / 2, place.y * ${slots} + slot), 0);
  return bytes.x | (bytes.y << 8) | (bytes.z << 16) | (bytes.w << 24);
}

@fragment fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
  let place = vec2u(position.xy);
  ${words.join('\n  ')}
  var bits: vec4u;
  switch place.y {
    ${cases.map((statements, row) => `case ${row}: { ${statements} }`).join('\n    ')}
    default: {}
  }
  return vec4f((bits >> vec4(place.x % 2 * 16)) & vec4(0xffff));
}`;
}

/** The operations have as many samples each. WebGPU's adapter has no f16, and computes in f32. */
export function shadersOf(operations: Operation[], form: Form): { ours: Drawing; twin: GpuDraw } {
  const slots = Math.max(...operations.map(slotsOf));
  const count = operations[0]!.samples.length;
  const image = new PNG({ width: count, height: slots * operations.length });
  for (const [row, { operands, samples }] of operations.entries()) {
    const types = operands.flatMap((type) => Array<NumberType>(type.scalars).fill(type));
    for (const [sample, values] of samples.entries()) {
      for (const [slot, value] of values.flat().entries()) {
        const offset = 4 * ((row * slots + slot) * count + sample);
        if (isFloat(types[slot]!)) image.data.writeFloatLE(value, offset);
        else image.data.writeInt32LE(value | 0, offset);
      }
    }
  }
  const codeFor = (key: 'expression' | 'twin') =>
    codeOf(
      operations.map((each) => statementsOf(each, each[key], form)),
      slots,
    );
  const frame = { width: 2 * count, height: operations.length };
  const png = PNG.sync.write(image, { filterType: 0, deflateLevel: 0 });
  return {
    ours: { ...frame, code: `enable f16;${codeFor('expression')}`, files: { 'operands.png': png } },
    twin: {
      ...frame,
      code: inSingles(codeFor('twin')),
      textures: [
        {
          binding: 0,
          format: 'rgba8uint',
          view: '2d',
          size: [image.width, image.height, 1],
          levels: [image.data.toString('base64')],
        },
      ],
    },
  };
}

export const inSingles = (code: string) => code.replaceAll(/\bf16\b/g, 'f32');

/** The components of one sample's result. */
export function resultIn(
  frame: Float32Array,
  operations: Operation[],
  row: number,
  sample: number,
) {
  const { result, samples } = operations[row]!;
  const start = 8 * ((operations.length - 1 - row) * samples.length + sample);
  const words = new Uint32Array(result.scalars).map(
    (_, at) => frame[start + at]! + frame[start + 4 + at]! * 0x10000,
  );
  if (isFloat(result)) return [...new Float32Array(words.buffer)];
  return [...(result.number === 'i32' ? new Int32Array(words.buffer) : words)];
}
