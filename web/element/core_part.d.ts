// A part of the core that comes inside a script, gzipped. web/shrink/split_module.ts makes it.

declare const base64: string;
export default base64;
