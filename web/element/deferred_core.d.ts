// The part of the core that comes with the editor and the diagrams. web/shrink/split_core.ts makes it.

declare const base64: string;
export default base64;
