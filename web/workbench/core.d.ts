// The module that Emscripten makes of src/wasm/workbench.cpp.

export default function createModule(): Promise<import('../api/client.ts').Port>;
