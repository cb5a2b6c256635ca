// A Work with its images inside it, as share links and downloaded files carry it.

import { isReadable, VERSION } from './version.ts';
import { isRecord, mapValues, type PlainWork, plainWorkOf, Refusal, type Work } from './work.ts';

/** A call takes only so many arguments. */
const BYTES_PER_CALL = 8192;

export function base64Of(bytes: Uint8Array): string {
  let text = '';
  // Spreading the bytes instead would be ten times slower.
  for (let at = 0; at < bytes.length; at += BYTES_PER_CALL)
    text += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + BYTES_PER_CALL));
  return btoa(text);
}

export function bytesOfBase64(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text);
  return new Uint8Array(characters.length).map((_, at) => characters.charCodeAt(at));
}

export async function pack(work: Work): Promise<PlainWork> {
  const images = Object.entries(work.images).map(async ([name, image]) => {
    return [name, base64Of(new Uint8Array(await image.arrayBuffer()))] as const;
  });
  return { ...work, images: Object.fromEntries(await Promise.all(images)) };
}

/** Throws if `value` is no packed Work. */
export function unpack(value: unknown): Work {
  const plain = plainWorkOf(value);
  if (!plain) throw new TypeError('not a shader');
  return { ...plain, images: mapValues(plain.images, (text) => new Blob([bytesOfBase64(text)])) };
}

export async function workFileOf(work: Work): Promise<string> {
  return `${JSON.stringify({ fragscope: VERSION, ...(await pack(work)) }, null, 2)}\n`;
}

/** Null if `text` is some other JSON. */
export function readWorkFile(text: string): Work | null {
  try {
    const value: unknown = JSON.parse(text);
    if (!isRecord(value) || !('fragscope' in value)) return null;
    if (isReadable(value.fragscope)) return unpack(value);
  } catch {
    throw new Refusal('The file is damaged, or was cut short.');
  }
  throw new Refusal('The file was saved by a newer version of Fragscope.');
}

/** For gzipped bytes that a script holds. They are unpacked when they are first asked for. */
export function unpackOnce(base64: string): () => Promise<ArrayBuffer> {
  let unpacked: Promise<ArrayBuffer> | undefined;
  return () =>
    (unpacked ??= new Response(
      new Blob([bytesOfBase64(base64)]).stream().pipeThrough(new DecompressionStream('gzip')),
    ).arrayBuffer());
}
