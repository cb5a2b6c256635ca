// What must be noted as a page goes along, because WebGL will not tell it later.

import type { Format, Size } from './format.ts';

/** A context of WebGL 1 has only some of these members. */
export type Gl = WebGL2RenderingContext;
/** An extension, or a context, whose methods are found by name. */
export type Methods = Record<string, ((...args: unknown[]) => unknown) | undefined>;

/** It has WebGL 1's constants too. */
export const GL = globalThis.WebGL2RenderingContext;

export interface TextureFacts {
  size: Size;
  format: Format;
  /** Its texels are 32-bit floats, which are filtered only with an extension. */
  isWide: boolean;
  /** Set if its storage is fixed. */
  levels?: number;
}

/** Hears of each call while a frame is recorded. It must make the call, once, and may repeat it. */
export type Listener = (name: string, args: unknown[], call: () => void) => void;

const HALF_FLOAT_OES = 0x8d61;

let constantNames: Map<unknown, string> | undefined;

export function nameOf(constant: unknown): string {
  constantNames ??= new Map(Object.entries(GL).map(([name, value]) => [value, name]));
  return ['ZERO', 'ONE'][constant as number] ?? constantNames.get(constant) ?? '';
}

/** The columns and the rows of a type such as FLOAT_MAT4x3 or INT_VEC2. */
export function sidesOf(type: string): [number, number] {
  const [, kind, first = 1, second = first] = /(VEC|MAT)(\d)(?:x(\d))?/.exec(type) ?? [];
  return [kind === 'MAT' ? +first : 1, +second];
}

const isWithin = (value: number, ...ranges: [number, number][]) =>
  ranges.some(([least, most]) => value >= least && value <= most);

/** The one of ours that holds every texel exactly. `type` counts only for an unsized format. */
export function formatOf(internal: number, type: number = GL.UNSIGNED_BYTE): Format {
  const name = nameOf(internal);
  if (/DEPTH|STENCIL/.test(name)) return 'depth';
  if (name.endsWith('I')) return name.endsWith('UI') ? 'uint' : 'int';
  if (/16F|10F|E5/.test(name) || type === HALF_FLOAT_OES) return 'half';
  // The compressed formats, and WebGL 1's sRGB, are extensions' and have no names here.
  const isOddAmongEtc = isWithin(internal, [0x9275, 0x9279]) && internal % 2 === 1;
  if (isOddAmongEtc || internal === 0x8e8d) return 'srgb';
  if (isWithin(internal, [0x8c40, 0x8c4f], [0x93d0, 0x93dd])) return 'srgb';
  const isPacked = isWithin(internal, [0x83f0, 0x83f3], [0x9274, 0x9278], [0x93b0, 0x93bd]);
  const isPlain = /^(R|RG|RGB|RGBA|ALPHA|LUMINANCE.*)8?$/.test(name) && type === GL.UNSIGNED_BYTE;
  return isPlain || isPacked || internal === 0x8e8c ? 'byte' : 'float';
}

function bytesOf(data: ArrayBuffer | ArrayBufferView): Uint8Array {
  return ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data);
}

function sizeOf(source: Record<string, number | undefined>): Size {
  const side = (name: string) =>
    source[`video${name}`] ??
    source[`natural${name}`] ??
    source[`display${name}`] ??
    source[name.toLowerCase()] ??
    0;
  return [side('Width'), side('Height'), 1];
}

export class Ledger {
  readonly gl: Gl;
  readonly isWebGl2: boolean;
  /** Those that the page has asked for, by their names in lower case. Asking would enable one. */
  readonly extensions: Record<string, Methods | undefined> = {};
  /** Errors of the page's own, which were taken out of the way of a capture's. */
  readonly errors = new Set<number>();
  /** The vertex and the fragment shader that each was linked from. */
  readonly programs = new WeakMap<WebGLProgram, [string, string]>();
  readonly textures = new WeakMap<WebGLTexture, TextureFacts>();
  /** Only in WebGL 1, which cannot read a buffer back. */
  readonly buffers = new WeakMap<WebGLBuffer, Uint8Array>();
  listener: Listener | undefined;
  /** Set while the calls are a capture's own. */
  isLent = false;
  /** How many the page made the last time that it drew, in one go. */
  lastDraws = 0;
  #draws = 0;

  constructor(gl: Gl) {
    this.gl = gl;
    this.isWebGl2 = gl instanceof GL;
  }

  countDraw(): void {
    if (this.isLent || this.#draws++) return;
    queueMicrotask(() => ([this.lastDraws, this.#draws] = [this.#draws, 0]));
  }

  /** The target may be a face of the cube map. */
  textureAt(target: number): WebGLTexture | null {
    const bindings: Record<number, number> = {
      [GL.TEXTURE_2D]: GL.TEXTURE_BINDING_2D,
      [GL.TEXTURE_3D]: GL.TEXTURE_BINDING_3D,
      [GL.TEXTURE_2D_ARRAY]: GL.TEXTURE_BINDING_2D_ARRAY,
    };
    return this.gl.getParameter(bindings[target] ?? GL.TEXTURE_BINDING_CUBE_MAP);
  }

  noteLink(program: WebGLProgram): void {
    const { gl } = this;
    const texts: [string, string] = ['', ''];
    for (const shader of gl.getAttachedShaders(program) ?? []) {
      const isVertex = shaderTypes.get(shader) === GL.VERTEX_SHADER;
      texts[isVertex ? 0 : 1] = compiledTexts.get(shader) ?? '';
    }
    this.programs.set(program, texts);
  }

  /** For the calls that give a texture its size. */
  noteTexture(name: string, args: unknown[]): void {
    const [target, level, internal, ...rest] = args as [number, number, number, ...number[]];
    const isStorage = name.includes('Storage');
    const texture = (isStorage || level === 0) && this.textureAt(target);
    if (!texture || this.textures.get(texture)?.levels) return;
    const [width = 0, height = 0, depth = 1] = name.startsWith('copy') ? rest.slice(2) : rest;
    const isFlat = name.endsWith('2D');
    const hasSource = name === 'texImage2D' && args.length === 6;
    const type = name.startsWith('texImage') ? rest[hasSource ? 1 : isFlat ? 4 : 5] : undefined;
    const format = formatOf(internal, type);
    this.textures.set(texture, {
      size: hasSource ? sizeOf(args[5] as never) : [width | 0, height | 0, isFlat ? 1 : depth],
      format,
      isWide: format === 'float' && (type === GL.FLOAT || nameOf(internal).endsWith('32F')),
      levels: isStorage ? level : undefined,
    });
  }

  /** With no `offset`, the data is the buffer's whole store, or its length. */
  noteBuffer(target: number, data: number | ArrayBuffer | ArrayBufferView, offset?: number): void {
    const binding =
      target === GL.ARRAY_BUFFER ? GL.ARRAY_BUFFER_BINDING : GL.ELEMENT_ARRAY_BUFFER_BINDING;
    const buffer: WebGLBuffer | null = this.gl.getParameter(binding);
    if (!buffer) return;
    if (offset === undefined) this.buffers.set(buffer, bytesOf(data as ArrayBuffer).slice());
    else this.buffers.get(buffer)?.set(bytesOf(data as ArrayBuffer), offset);
  }
}

export const isOnShow = ({ gl }: Ledger): boolean =>
  !!(gl.canvas as Element).getClientRects?.()[0] && !gl.isContextLost();

/** Asking WebGL for a shader's type would wait for a compiler that works in the background. */
export const shaderTypes = new WeakMap<WebGLShader, number>();
/** A shader's source may be replaced without being compiled. */
export const compiledTexts = new WeakMap<WebGLShader, string>();
