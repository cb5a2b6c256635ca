// Runs fragscope-export.wasm, whose other side is src/wasm/exporter/main.cpp.

import type { Bundle } from '../../element/bundle.ts';
import type { JsonNumber } from '../../element/protocol.ts';

export interface Binding {
  /** In the exported code. */
  name: string;
  /** In the shader. */
  uniform: string;
  /** What the host has to feed it, if its value changes. */
  input: '' | 'resolution' | 'time' | 'mouse' | 'drag' | 'delta' | 'frame' | 'frameRate' | 'date';
  scalar: boolean;
  /** 0 unless it is an array. */
  length: number;
  values: JsonNumber[];
}

export interface ExportedCode {
  refusal: string;
  /** What the host puts above each stage. */
  header: string;
  /** Empty if the host has its own. */
  vertex: string;
  fragment: string;
  background: number[];
  /** If the shader fixes its frame. */
  size?: number[];
  bindings: Binding[];
}

interface Exporter {
  memory: WebAssembly.Memory;
  _initialize(): void;
  startJob(): number;
  pushText(job: number, length: number): number;
  runJob(job: number, forShadertoy: boolean): number;
}

async function startExporter(): Promise<Exporter> {
  const response = await fetch(new URL('./fragscope-export.wasm', import.meta.url));
  if (!response.ok)
    throw new Error(
      `Could not load \`fragscope-export.wasm\`: the server answered ${response.status}.`,
    );
  const module = await WebAssembly.compile(await response.arrayBuffer());
  // It imports only what the C library would print and exit with.
  const imports: Record<string, WebAssembly.ModuleImports> = {};
  for (const each of WebAssembly.Module.imports(module))
    (imports[each.module] ??= {})[each.name] = () => 0;
  const exporter = (await WebAssembly.instantiate(module, imports)).exports as unknown as Exporter;
  exporter._initialize();
  return exporter;
}

/** `words` are the uniforms as the figure has them. Null if the text has errors. */
export async function exportCode(
  { main, files }: Bundle,
  words: number[],
  host: 'shadertoy' | 'webgl',
): Promise<ExportedCode | null> {
  const exporter = await startExporter();
  const job = exporter.startJob();
  const texts = [main, ...Object.entries(files).flat()].map((text) =>
    new TextEncoder().encode(text),
  );
  for (const bytes of [new Uint8Array(Uint32Array.from(words).buffer), ...texts]) {
    const at = exporter.pushText(job, bytes.length);
    new Uint8Array(exporter.memory.buffer).set(bytes, at);
  }
  const reply = exporter.runJob(job, host === 'shadertoy');
  const heap = new Uint8Array(exporter.memory.buffer);
  return JSON.parse(
    new TextDecoder().decode(heap.subarray(reply, heap.indexOf(0, reply))),
  ) as ExportedCode | null;
}

/**
 * What this browser's own WebGL2 has against the code, which has the last word over our checker.
 * Empty if it has nothing, or if there is no WebGL2. The stages are not linked: that is where a
 * driver can take many seconds.
 */
export function browserComplaint({ header, vertex, fragment }: ExportedCode): string {
  const gl = document.createElement('canvas').getContext('webgl2');
  if (!gl) return '';
  const complaintAbout = (type: GLenum, text: string) => {
    const shader = text && gl.createShader(type);
    if (!shader) return '';
    gl.shaderSource(shader, header + text);
    gl.compileShader(shader);
    if (gl.getShaderParameter(shader, gl.COMPILE_STATUS)) return '';
    if (gl.isContextLost()) return 'the context was lost while it compiled';
    // The line's number would be that of a text which the reader never sees.
    return /^ERROR: (?:\d+:\d+: )?(.*)/m.exec(gl.getShaderInfoLog(shader) ?? '')?.[1] ?? '';
  };
  const complaint =
    complaintAbout(gl.VERTEX_SHADER, vertex) || complaintAbout(gl.FRAGMENT_SHADER, fragment);
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return complaint;
}
