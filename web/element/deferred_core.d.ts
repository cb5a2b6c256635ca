// The part of the core that comes with the editor and the diagrams, gzipped.
// web/shrink/split_core.ts makes it.

declare const base64: string;
export default base64;
