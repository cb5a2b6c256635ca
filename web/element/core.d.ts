// The module that Emscripten makes of src/wasm/page/main.cpp.

export interface CoreModule {
  HEAPU8: Uint8Array;
  specialHTMLTargets: Record<string, HTMLCanvasElement>;
  screen: import('./engine.ts').Screen | undefined;
  _startEngine(): number;
  _useGpu(engine: number, wanted: boolean): number;
  _openSession(engine: number, wantsGpu: boolean): number;
  _closeSession(engine: number, session: number): void;
  _followSession(follower: number, leader: number): void;
  _pushText(engine: number, length: number): number;
  _pushNumber(engine: number, number: number): void;
  _runCommand(engine: number, session: number): number;
}

export default function createCore(options: {
  instantiateWasm(imports: WebAssembly.Imports, done: (made: WebAssembly.Instance) => void): object;
}): Promise<CoreModule>;
