// Share links: `#v3.` and then a packed Work as JSON, in zlib's format, in URL-safe Base64.

import { base64Of, bytesOfBase64, pack, unpack } from './packing.ts';
import { isReadable, VERSION } from './version.ts';
import { isRecord, Refusal, type Work } from './work.ts';

/** Beyond this, chat and mail programs cut a link short. */
const IMAGE_BYTES = 24 * 1024;
/** Well over the largest shader with all its escapes, and well under what would stall a tab. */
const MAX_UNPACKED_BYTES = 16 * 1024 * 1024;

export interface Link {
  url: string;
  /** The images that did not fit. */
  leftOut: string[];
}

export async function linkTo(
  page: URL | string,
  work: Work,
  imageBytes = IMAGE_BYTES,
): Promise<Link> {
  const kept: [string, Blob][] = [];
  const leftOut: string[] = [];
  for (const [name, image] of Object.entries(work.images).sort((a, b) => a[1].size - b[1].size)) {
    imageBytes -= image.size;
    if (imageBytes >= 0) kept.push([name, image]);
    else leftOut.push(name);
  }
  const json = JSON.stringify({
    ...(await pack({ ...work, images: Object.fromEntries(kept) })),
    leftOut,
  });
  const deflated = new Blob([json]).stream().pipeThrough(new CompressionStream('deflate'));
  const base64 = base64Of(new Uint8Array(await new Response(deflated).arrayBuffer()));
  const url = new URL(page);
  url.hash = `v${VERSION}.${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
  return { url: url.href, leftOut };
}

function inflate(bytes: Uint8Array<ArrayBuffer>): Promise<unknown> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MAX_UNPACKED_BYTES) throw new RangeError('too large');
      output.enqueue(chunk);
    },
  });
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'));
  return new Response(inflated.pipeThrough(limit)).json();
}

/** Null if `hash` is not meant as a share link. Throws a Refusal if it is one that won't open. */
export async function readLink(hash: string): Promise<{ work: Work; leftOut: string[] } | null> {
  const [, version, data = ''] = /^#v(\d+)\.(.*)$/s.exec(hash) ?? [];
  if (version === undefined) return null;
  if (!isReadable(Number(version)))
    throw new Refusal('This link was made by a newer version of Fragscope.');
  try {
    const value = await inflate(bytesOfBase64(data.replaceAll('-', '+').replaceAll('_', '/')));
    const leftOut = isRecord(value) && Array.isArray(value.leftOut) ? value.leftOut : [];
    return { work: unpack(value), leftOut: leftOut.map(String) };
  } catch {
    throw new Refusal('This link is damaged. It may have been cut short when it was copied.');
  }
}
