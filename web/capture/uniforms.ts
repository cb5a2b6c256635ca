// The values of a program's uniforms, whether they were set one by one or lie in a block's buffer.

import type { Draw } from './format.ts';
import { GL, nameOf, sidesOf } from './ledger.ts';
import type { Loan } from './loan.ts';
import type { Store } from './store.ts';
import type { Textures } from './textures.ts';
import { readBuffer } from './vertices.ts';

type Values = Map<string, number[]>;

const withoutIndex = (name: string) => name.replace(/\[0\]$/, '');

function readBlock(loan: Loan, program: WebGLProgram, block: number, values: Values): void {
  const { gl } = loan;
  const ask = (name: number) => gl.getActiveUniformBlockParameter(program, block, name);
  const blockName = gl.getActiveUniformBlockName(program, block) ?? '';
  const bound = (name: number) => gl.getIndexedParameter(name, ask(GL.UNIFORM_BLOCK_BINDING));
  const length: number = ask(GL.UNIFORM_BLOCK_DATA_SIZE);
  const buffer: WebGLBuffer | null = bound(GL.UNIFORM_BUFFER_BINDING);
  const data = readBuffer(loan, buffer, bound(GL.UNIFORM_BUFFER_START), length);
  if (!buffer) return;
  const members = [...(ask(GL.UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES) as Uint32Array)];
  const [offsets, arrayStrides, matrixStrides, rowMajors] = [
    GL.UNIFORM_OFFSET,
    GL.UNIFORM_ARRAY_STRIDE,
    GL.UNIFORM_MATRIX_STRIDE,
    GL.UNIFORM_IS_ROW_MAJOR,
  ].map((name): number[] => gl.getActiveUniforms(program, members, name));
  for (const [at, member] of members.entries()) {
    const { name, size, type } = gl.getActiveUniform(program, member) as WebGLActiveInfo;
    const typeName = nameOf(type);
    const [columns, rows] = sidesOf(typeName);
    const stride = columns > 1 ? (matrixStrides?.[at] ?? 0) : 0;
    const [perColumn, perRow] = columns > 1 && rowMajors?.[at] ? [4, stride] : [stride, 4];
    const get = /^F/.test(typeName) ? 'getFloat32' : /^I/.test(typeName) ? 'getInt32' : 'getUint32';
    const numbers = Array.from({ length: size * columns * rows }, (_, index) => {
      const column = Math.floor(index / rows);
      const element = Math.floor(column / columns) * (arrayStrides?.[at] ?? 0);
      const within = (column % columns) * perColumn + (index % rows) * perRow;
      return data[get]((offsets?.[at] ?? 0) + element + within, true);
    });
    // The members of an array of blocks are named without its index.
    const full = blockName.endsWith(']') ? blockName + name.slice(name.indexOf('.')) : name;
    values.set(withoutIndex(full), numbers);
  }
}

export function readUniforms(
  loan: Loan,
  program: WebGLProgram,
  textures: Textures,
  store: Store,
  draw: Draw,
): void {
  const values: Values = new Map();
  const { gl, ledger } = loan;
  const count = (name: number): number => gl.getProgramParameter(program, name);
  for (let index = 0; index < count(GL.ACTIVE_UNIFORMS); index++) {
    const { name, size, type } = gl.getActiveUniform(program, index) as WebGLActiveInfo;
    const whole = withoutIndex(name);
    for (let element = 0; element < size; element++) {
      const part = whole === name ? name : `${whole}[${element}]`;
      const location = gl.getUniformLocation(program, part);
      if (!location) break;
      const value: number | Iterable<number> = gl.getUniform(program, location);
      if (nameOf(type).includes('SAMPLER')) {
        const tell = (gap: string) => draw.gaps.push(`\`${part}\` ${gap}.`);
        draw.samplers[part] = textures.samplerOn(loan, value as number, nameOf(type), tell);
      } else {
        const numbers = typeof value === 'object' ? [...value] : [value];
        if (element === 0) values.set(whole, []);
        values.get(whole)?.push(...numbers.map(Number));
      }
    }
  }
  for (let block = 0; ledger.isWebGl2 && block < count(GL.ACTIVE_UNIFORM_BLOCKS); block++)
    readBlock(loan, program, block, values);
  for (const [name, numbers] of values) draw.uniforms[name] = store.add(new Float64Array(numbers));
}
