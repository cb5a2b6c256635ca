// A capture's bulk data. What is given twice is kept once.

import { type Format, MAX_MEBIBYTES, type Slice } from './format.ts';

/** It ends the whole capture. Any other fault leaves a gap in one draw. */
export class Refusal extends Error {}

export const bytesPerTexel = (format: Format) =>
  ({ byte: 4, srgb: 4, depth: 4, half: 8, float: 16, int: 16, uint: 16 })[format];

/** Of floats that were halves, so that nothing needs rounding. */
export function halvesOf({ buffer }: ArrayBufferView): Uint16Array {
  const [floats, words] = [new Float32Array(buffer), new Uint32Array(buffer)];
  return new Uint16Array(words.length).map((_, at) => {
    const word = words[at] ?? 0;
    const size = Math.abs(floats[at] ?? 0);
    const rest =
      size < 2 ** -14
        ? size * 2 ** 24
        : size < 65536
          ? ((word & 0x7fffffff) >>> 13) - (112 << 10)
          : size > 0
            ? 0x7c00
            : 0x7e00;
    return ((word >>> 16) & 0x8000) | rest;
  });
}

export class Store {
  readonly parts: Uint8Array<ArrayBuffer>[] = [];
  /** Of each, without its padding. */
  readonly lengths: number[] = [];
  readonly #byDigest = new Map<number, [Int32Array, Slice]>();
  #length = 0;

  /** Call it before reading so many bytes back. */
  expect(bytes: number): void {
    if (this.#length + bytes <= MAX_MEBIBYTES * 2 ** 20) return;
    throw new Refusal(
      `This frame's meshes, textures and pictures pass the limit of ${MAX_MEBIBYTES} MiB. A smaller canvas may fit.`,
    );
  }

  /** The data must be all of its buffer, which it keeps. */
  add({ buffer, byteLength }: ArrayBufferView): Slice {
    let bytes = new Uint8Array(buffer as ArrayBuffer);
    if (byteLength % 4) {
      const padded = new Uint8Array(byteLength + 4 - (byteLength % 4));
      padded.set(bytes);
      bytes = padded;
    }
    const words = new Int32Array(bytes.buffer);
    let digest = byteLength;
    for (let at = 0; at < words.length; at++)
      digest = Math.imul(digest ^ (digest >>> 15) ^ (words[at] ?? 0), 0x01000193);
    const [known, slice = -1] = this.#byDigest.get(digest) ?? [];
    if (this.lengths[slice] === byteLength && known?.every((word, at) => word === words[at]))
      return slice;
    this.expect(bytes.length);
    this.#byDigest.set(digest, [words, this.parts.length]);
    this.#length += bytes.length;
    this.lengths.push(byteLength);
    return this.parts.push(bytes) - 1;
  }
}
