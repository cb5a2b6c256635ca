// A draw's mesh: its indices as a plain list of primitives, and its attributes as floats.

import { MAX_VERTICES, type Mesh } from './format.ts';
import { GL, nameOf, sidesOf } from './ledger.ts';
import { Loan } from './loan.ts';
import type { Store } from './store.ts';

/** A mesh that starts further into its buffers than this is captured without what comes before. */
const MOST_UNUSED_VERTICES = 4096;

/** What lies past the buffer's end is zeros. */
export function readBuffer(
  { gl, ledger }: Loan,
  buffer: WebGLBuffer | null,
  start: number,
  length: number,
): DataView {
  const bytes = new Uint8Array(length);
  if (buffer && ledger.isWebGl2) {
    Loan.of(ledger, (loan) => {
      loan.setAt(GL.COPY_READ_BUFFER_BINDING, 'bindBuffer', GL.COPY_READ_BUFFER, buffer);
      const left = (gl.getBufferParameter(GL.COPY_READ_BUFFER, GL.BUFFER_SIZE) as number) - start;
      if (left > 0) gl.getBufferSubData(GL.COPY_READ_BUFFER, start, bytes.subarray(0, left));
    });
  } else if (buffer) {
    bytes.set(ledger.buffers.get(buffer)?.subarray(start, start + length) ?? []);
  }
  return new DataView(bytes.buffer);
}

export function attributeAt({ gl, ledger }: Loan, location: number) {
  const ask = (name: number) => gl.getVertexAttrib(location, name);
  const hasDivisor = ledger.isWebGl2 || ledger.extensions.angle_instanced_arrays;
  return {
    enabled: ask(GL.VERTEX_ATTRIB_ARRAY_ENABLED) as boolean,
    buffer: ask(GL.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING) as WebGLBuffer | null,
    size: ask(GL.VERTEX_ATTRIB_ARRAY_SIZE) as number,
    type: ask(GL.VERTEX_ATTRIB_ARRAY_TYPE) as number,
    normalized: ask(GL.VERTEX_ATTRIB_ARRAY_NORMALIZED) as boolean,
    stride: ask(GL.VERTEX_ATTRIB_ARRAY_STRIDE) as number,
    offset: gl.getVertexAttribOffset(location, GL.VERTEX_ATTRIB_ARRAY_POINTER),
    divisor: hasDivisor ? (ask(GL.VERTEX_ATTRIB_ARRAY_DIVISOR) as number) : 0,
    constant: ask(GL.CURRENT_VERTEX_ATTRIB) as Float32Array,
  };
}

type Decoder = (data: DataView, at: number, component: number) => number;

function floatOfHalf(half: number): number {
  const [exponent, fraction] = [(half >> 10) & 31, (half & 1023) / 1024];
  const size =
    exponent === 31
      ? fraction
        ? NaN
        : Infinity
      : 2 ** ((exponent || 1) - 15) * (+!!exponent + fraction);
  return half >> 15 ? -size : size;
}

/** The bytes of `size` components of this type, and how to read one of them. */
function decoderOf(type: number, size: number, normalized: boolean): [number, Decoder] {
  if (type === GL.FLOAT) return [4 * size, (data, at, i) => data.getFloat32(at + 4 * i, true)];
  if (type === GL.HALF_FLOAT)
    return [2 * size, (data, at, i) => floatOfHalf(data.getUint16(at + 2 * i, true))];
  const name = nameOf(type);
  const isSigned = !name.startsWith('U');
  const scaled = (value: number, bits: number) =>
    normalized ? Math.max(value / (2 ** (bits - +isSigned) - 1), -1) : value;
  if (name.endsWith('REV')) {
    const unpack: Decoder = (data, at, i) => {
      const bits = i < 3 ? 10 : 2;
      const atTop = data.getInt32(at, true) << (32 - 10 * i - bits);
      return scaled(isSigned ? atTop >> (32 - bits) : atTop >>> (32 - bits), bits);
    };
    return [4, unpack];
  }
  const bytes = name.endsWith('BYTE') ? 1 : name.endsWith('SHORT') ? 2 : 4;
  const get = `get${isSigned ? 'Int' : 'Uint'}${8 * bytes}` as 'getInt32';
  return [bytes * size, (data, at, i) => scaled(data[get](at + bytes * i, true), 8 * bytes)];
}

/** Takes apart a strip, a fan or a loop. Each primitive's last corner stays its last. */
function addPrimitives(
  mode: number,
  run: ArrayLike<number>,
  corners: number,
  list: number[],
): void {
  const isList = mode === GL.TRIANGLES || mode === GL.LINES;
  for (let at = 0; at + corners <= run.length; at += isList ? corners : 1) {
    const swaps = mode === GL.TRIANGLE_STRIP ? at % 2 : 0;
    list.push(run[mode === GL.TRIANGLE_FAN ? 0 : at + swaps] ?? 0);
    if (corners > 1) list.push(run[at + 1 - swaps] ?? 0);
    if (corners > 2) list.push(run[at + 2] ?? 0);
  }
  if (mode === GL.LINE_LOOP && run.length > 1) list.push(run[run.length - 1] ?? 0, run[0] ?? 0);
}

function readIndices(loan: Loan, name: string, args: number[], corners: number): number[] {
  const list: number[] = [];
  const [mode = 0, ...rest] = args;
  let run: number[] = [];
  if (name.includes('Arrays')) {
    const [first = 0, length = 0] = rest;
    run = Array.from({ length }, (_, at) => first + at);
  } else {
    const [count = 0, type = 0, offset = 0] = name.includes('Range') ? rest.slice(2) : rest;
    const [bytes, decode] = decoderOf(type, 1, false);
    const buffer: WebGLBuffer | null = loan.gl.getParameter(GL.ELEMENT_ARRAY_BUFFER_BINDING);
    const data = readBuffer(loan, buffer, offset, bytes * count);
    const restart = loan.ledger.isWebGl2 ? 256 ** bytes - 1 : -1;
    for (let at = 0; at < count; at++) {
      const index = decode(data, 0, at);
      if (index === restart) addPrimitives(mode, run.splice(0), corners, list);
      else run.push(index);
    }
  }
  addPrimitives(mode, run, corners, list);
  return list;
}

interface Extent {
  first: number;
  vertices: number;
  instances: number;
}

/** A matrix takes a location for each column. `tell` hears of a whole number that no float holds. */
function readAttribute(
  loan: Loan,
  location: number,
  type: string,
  extent: Extent,
  tell: () => void,
) {
  const [columns, rows] = sidesOf(type);
  const feeds = Array.from({ length: columns }, (_, at) => attributeAt(loan, location + at));
  const perInstance = feeds.every(({ enabled, divisor }) => !enabled || divisor > 0);
  const count = perInstance ? extent.instances : extent.vertices;
  const size = columns * rows;
  const values = new Float32Array(count * size);
  for (const [column, feed] of feeds.entries()) {
    const [bytes, decode] = decoderOf(feed.type, feed.size, feed.normalized);
    const stride = feed.stride || bytes;
    const start = feed.offset + (perInstance ? 0 : extent.first * stride);
    const data = feed.enabled && readBuffer(loan, feed.buffer, start, count * stride + bytes);
    for (let at = 0; at < count; at++) {
      const element = feed.divisor ? Math.floor(at / feed.divisor) : at;
      for (let row = 0; row < rows; row++) {
        const value = !data
          ? (feed.constant[row] ?? 0)
          : row < feed.size
            ? decode(data, element * stride, row)
            : +(row === 3);
        values[at * size + column * rows + row] = value;
        if (type[0] !== 'F' && Math.fround(value) !== value) tell();
      }
    }
  }
  return { size, perInstance, values };
}

/** Throws what keeps it from being captured. `keepsNumbers` is for a shader that reads them. */
export function readMesh(
  loan: Loan,
  [name, args]: [string, number[]],
  keepsNumbers: boolean,
  store: Store,
  gaps: string[],
): Mesh {
  const { gl } = loan;
  if (/^multi|Base/.test(name)) throw new Error(`\`${name}\` is not supported`);
  const [mode = 0] = args;
  const corners = mode === GL.POINTS ? 1 : mode < GL.TRIANGLES ? 2 : 3;
  const instances = name.includes('Instanced') ? (args[name.includes('Arrays') ? 3 : 4] ?? 1) : 1;
  const insistOn = (count: number, what: string) => {
    if (count * instances > MAX_VERTICES)
      throw new Error(`with all its instances it has over ${MAX_VERTICES} ${what}`);
  };
  const count = args[name.includes('Range') ? 3 : name.includes('Arrays') ? 2 : 1] ?? 0;
  insistOn(Math.floor(count / corners), 'primitives');
  const indices = Uint32Array.from(readIndices(loan, name, args, corners));
  insistOn(indices.length / corners, 'primitives');
  const least = indices.reduce((a, b) => Math.min(a, b), indices[0] ?? 0);
  const first = least > MOST_UNUSED_VERTICES && !keepsNumbers ? least : 0;
  const vertices = indices.reduce((a, b) => Math.max(a, b + 1), 0) - first;
  insistOn(vertices, 'vertices');
  if (first) gaps.push(`Vertex 0 here is vertex ${first} of the page's buffers.`);

  const attributes: Mesh['attributes'] = {};
  const program: WebGLProgram = gl.getParameter(GL.CURRENT_PROGRAM);
  for (let index = 0; index < gl.getProgramParameter(program, GL.ACTIVE_ATTRIBUTES); index++) {
    const { name: input, type } = gl.getActiveAttrib(program, index) as WebGLActiveInfo;
    const location = gl.getAttribLocation(program, input);
    if (location < 0) continue;
    let rounds = false;
    const extent = { first, vertices, instances };
    const read = readAttribute(loan, location, nameOf(type), extent, () => (rounds = true));
    attributes[input] = { ...read, values: store.add(read.values) };
    if (rounds) gaps.push(`\`${input}\` has whole numbers over 16,777,216, which were rounded.`);
  }
  const renumbered = store.add(indices.map((index) => index - first));
  return { corners, vertices, instances, indices: renumbered, attributes };
}
