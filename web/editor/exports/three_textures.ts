// A sampler's image as an expression in a module for three.js.

import type { FittedTexels, Sampler, Wrap } from '../../api/protocol.ts';
import { dataUrlOf } from './files.ts';

export interface ImageSource {
  /** An image file, or else raw texels with the bottom row first. */
  base64: string;
  raw?: Omit<FittedTexels, 'bytes'>;
}

const FILTER_NAMES = { nearest: 'Nearest', linear: 'Linear', mipmap: 'LinearMipmapLinear' };
const WRAP_NAMES = { repeat: 'Repeat', clamp: 'ClampToEdge', mirror: 'MirroredRepeat' };

/** The array that holds each format, and what three.js must be told of it. */
const FORMATS: Record<FittedTexels['format'], [array: string, settings: string]> = {
  byte: ['Uint8Array', ''],
  srgb: ['Uint8Array', 'colorSpace: THREE.SRGBColorSpace'],
  half: ['Float32Array', "type: THREE.FloatType, internalFormat: 'RGBA16F'"],
  float: ['Float32Array', 'type: THREE.FloatType'],
  int: ['Int8Array', 'format: THREE.RGBAIntegerFormat, type: THREE.ByteType'],
  uint: ['Uint8Array', 'format: THREE.RGBAIntegerFormat'],
  depth: ['Float32Array', ''],
};

export const TEXTURE_HELPERS = `function sampled(texture, filter, [wrapS, wrapT = wrapS, wrapR = wrapS], upsideDown) {
  if (upsideDown) texture.flipY = !texture.flipY;
  texture.minFilter = filter;
  texture.magFilter = filter === THREE.NearestFilter ? filter : THREE.LinearFilter;
  Object.assign(texture, { wrapS, wrapT, wrapR });
  texture.generateMipmaps = texture.format !== THREE.RGBAIntegerFormat;
  if (texture.image) texture.needsUpdate = true;
  return texture;
}

const bytesOf = (base64) => Uint8Array.from(atob(base64), (each) => each.charCodeAt(0));

`;

export const CUBE_HELPER = `function cubeOf(texels, side) {
  const length = texels.length / 6;
  const face = (at) => new THREE.DataTexture(texels.subarray(at * length, (at + 1) * length), side, side);
  return new THREE.CubeTexture([0, 1, 2, 3, 4, 5].map(face));
}

`;

function rawTextureCode(base64: string, raw: NonNullable<ImageSource['raw']>): string {
  const { shape, format, width, height, depth } = raw;
  const [array, settings] = FORMATS[format];
  const bytes = `bytesOf('${base64}')`;
  const texels = array === 'Uint8Array' ? bytes : `new ${array}(${bytes}.buffer)`;
  const texture = {
    flat: `new THREE.DataTexture(${texels}, ${width}, ${height})`,
    cube: `cubeOf(${texels}, ${width})`,
    volume: `new THREE.Data3DTexture(${texels}, ${width}, ${height}, ${depth})`,
    layered: `new THREE.DataArrayTexture(${texels}, ${width}, ${height}, ${depth})`,
  }[shape];
  return settings ? `Object.assign(${texture}, { ${settings} })` : texture;
}

function wrapsCode({ wrap, options }: Sampler): string {
  const along = (axis: string) =>
    (new RegExp(`(\\w+)-${axis}\\b`).exec(options)?.[1] ?? wrap) as Wrap;
  const wraps = options.includes('-') ? [wrap, along('v'), along('w')] : [wrap];
  return `[${wraps.map((each) => `THREE.${WRAP_NAMES[each]}Wrapping`).join(', ')}]`;
}

export function textureCode(sampler: Sampler, { base64, raw }: ImageSource): string {
  const texture = raw
    ? rawTextureCode(base64, raw)
    : `new THREE.TextureLoader().load('${dataUrlOf(base64)}')`;
  const filter = FILTER_NAMES[raw?.format.endsWith('int') ? 'nearest' : sampler.filter];
  return `sampled(${texture}, THREE.${filter}Filter, ${wrapsCode(sampler)}${sampler.upsideDown ? ', true' : ''})`;
}
