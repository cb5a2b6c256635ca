// The part of the core that answers only the editor's requests. web/split_core.ts makes it.

declare const base64: string;
export default base64;
