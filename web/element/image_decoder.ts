// Runs fragscope-image.wasm, whose other side is src/api/image_decoder.cpp, in a page or in Node.

import { startStandalone } from '../api/client.ts';
import type { ImageDecoderRequests } from '../api/protocol.ts';
import type { DecodedImage } from './bundle.ts';

/** Undefined if the file is neither a PNG nor a JPEG. */
export async function decodePngOrJpeg(
  module: WebAssembly.Module,
  file: Uint8Array,
): Promise<DecodedImage | undefined> {
  try {
    // An instance serves one file, since its memory never shrinks.
    const decoder = await startStandalone<ImageDecoderRequests>(module);
    const image = decoder.call('decode', { file });
    return image?.picture ?? image?.refusal;
  } catch {
    // The decoder answers every fault of a file with a refusal, and stops only for lack of memory.
    return 'needs more memory than there is';
  }
}
