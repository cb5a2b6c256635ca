// Runs fragscope-image.wasm, whose other side is src/wasm/image/main.cpp, in a page or in Node.

import type { Decoded } from './bundle.ts';
import { flipRows } from './engine.ts';

interface Decoder {
  memory: WebAssembly.Memory;
  _initialize(): void;
  startDecoding(length: number): number;
  fileOf(job: number): number;
  knowsFormat(job: number): number;
  decode(job: number): number;
  widthOf(job: number): number;
  heightOf(job: number): number;
  texelsOf(job: number): number;
}

/** Undefined if the file is neither a PNG nor a JPEG. */
export async function decodePngOrJpeg(
  module: WebAssembly.Module,
  file: Uint8Array,
): Promise<Decoded | undefined> {
  // It imports only what the C library would print and exit with.
  const imports: Record<string, WebAssembly.ModuleImports> = {};
  for (const each of WebAssembly.Module.imports(module))
    (imports[each.module] ??= {})[each.name] = () => 0;
  try {
    const decoder = (await WebAssembly.instantiate(module, imports)).exports as unknown as Decoder;
    const bytesAt = (at: number) => new Uint8Array(decoder.memory.buffer, at);
    decoder._initialize();
    const job = decoder.startDecoding(file.length);
    bytesAt(decoder.fileOf(job)).set(file);
    if (!decoder.knowsFormat(job)) return undefined;
    const refusal = bytesAt(decoder.decode(job));
    if (refusal[0]) return new TextDecoder().decode(refusal.subarray(0, refusal.indexOf(0)));
    const [width, height] = [decoder.widthOf(job), decoder.heightOf(job)];
    return { width, height, rgba: flipRows(bytesAt(decoder.texelsOf(job)), width, height) };
  } catch {
    // The decoder answers every fault of a file with a refusal, and stops only for lack of memory.
    return 'needs more memory than there is';
  }
}
