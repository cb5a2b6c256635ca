// The module that web/build.ts makes of web/wgsl/index.ts, beside the element's own.

/** The part of the core that reads and writes WGSL. */
export function wgslPart(): Promise<BufferSource>;
