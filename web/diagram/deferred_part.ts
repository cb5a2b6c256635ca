// The part of the core that a page does not download at first.

import packed from '#deferred-core';

import { bytesOfBase64 } from '../store/packing.ts';

let part: Promise<ArrayBuffer> | undefined;

export function deferredPart(): Promise<ArrayBuffer> {
  return (part ??= new Response(
    new Blob([bytesOfBase64(packed)]).stream().pipeThrough(new DecompressionStream('gzip')),
  ).arrayBuffer());
}
