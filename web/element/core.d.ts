// The module that Emscripten makes of src/wasm/page.cpp.

import type { Port } from '../api/client.ts';

export interface CoreModule extends Port {
  specialHTMLTargets: Record<string, HTMLCanvasElement>;
  screen: import('./engine.ts').Screen | undefined;
}

export default function createCore(options: {
  instantiateWasm(imports: WebAssembly.Imports, done: (made: WebAssembly.Instance) => void): object;
}): Promise<CoreModule>;
