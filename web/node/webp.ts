import encode, { init } from '@jsquash/webp/encode.js';
import { readFile } from 'node:fs/promises';

import type { Picture } from '../element/bundle.ts';

const QUALITY = 85;
/** A picture with no more colours has a palette, and is small without any loss. */
const PALETTE_SIZE = 256;

let started: Promise<unknown> | undefined;

/** By itself the library would `fetch` its WebAssembly, which Node cannot do from a disk. */
async function start() {
  const file = new URL(import.meta.resolve('@jsquash/webp/codec/enc/webp_enc_simd.wasm'));
  return init({ wasmBinary: new Uint8Array(await readFile(file)).buffer });
}

function hasFewColors({ rgba }: Picture): boolean {
  return new Set(new Uint32Array(new Uint8Array(rgba).buffer)).size <= PALETTE_SIZE;
}

/** With `isExact`, every pixel is kept as it is. */
export async function encodeWebp(picture: Picture, isExact: boolean): Promise<Buffer> {
  await (started ??= start());
  const { width, height, rgba } = picture;
  const data = new Uint8ClampedArray(rgba);
  const options =
    isExact || hasFewColors(picture) ? { lossless: 1 } : { quality: QUALITY, use_sharp_yuv: 1 };
  return Buffer.from(await encode({ width, height, data, colorSpace: 'srgb' }, options));
}
