// Runs fragscope-mesh.wasm, whose other side is src/api/mesh_decoder.cpp, in a page or in Node.

import { startStandalone } from '../api/client.ts';
import type { DecodedMesh, MeshDecoderRequests } from '../api/protocol.ts';

/** `refusal` is worded to follow the file's name. */
export function refusedMesh(refusal: string): DecodedMesh {
  return { refusal, remarks: [], companions: [] };
}

export const isCaptureName = (name: string) => /\.capture$/i.test(name);

/** The core reads a capture by itself. */
export function capturedMesh(capture: Uint8Array): DecodedMesh {
  return { ...refusedMesh(''), capture };
}

/** `readCompanion` gives a file that a glTF file names, and rejects if there is none. */
export async function decodeObjOrGltf(
  module: WebAssembly.Module,
  name: string,
  file: Uint8Array,
  readCompanion: (name: string) => Promise<Uint8Array>,
): Promise<DecodedMesh> {
  const companions: Record<string, Uint8Array> = {};
  try {
    // An instance serves one file, since its memory never shrinks.
    const decoder = await startStandalone<MeshDecoderRequests>(module);
    const alone = decoder.call('decode', { name, file, companions });
    if (alone.geometry || alone.companions.length === 0) return alone;
    await Promise.allSettled(
      [...new Set(alone.companions)].map(
        async (each) => (companions[each] = await readCompanion(each)),
      ),
    );
    return decoder.call('decode', { name, file, companions });
  } catch {
    // The decoder answers every fault of a file with a refusal, and stops only for lack of memory.
    return refusedMesh('needs more memory than there is');
  }
}
