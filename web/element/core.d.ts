// The module that Emscripten makes of src/wasm/page.cpp.

import type { Port } from '../api/client.ts';
import type { ModuleFactory } from '../api/parts.ts';

export interface CoreModule extends Port {
  specialHTMLTargets: Record<string, HTMLCanvasElement>;
  callWorkers?(): void;
  screen: import('./engine.ts').Screen | undefined;
}

declare const createCore: ModuleFactory<CoreModule>;
export default createCore;
