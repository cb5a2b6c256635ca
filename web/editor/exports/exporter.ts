// Runs fragscope-export.wasm, whose other side is src/api/exporter.cpp.

import { startStandalone } from '../../api/client.ts';
import type { ExportedCode, ExporterRequests, ExportTarget } from '../../api/protocol.ts';
import type { Bundle } from '../../element/bundle.ts';

/** `uniformWords` are as the figure has them. Null if the text has errors. */
export async function exportCode(
  { main, files }: Bundle,
  uniformWords: number[],
  target: ExportTarget,
): Promise<ExportedCode | null> {
  const response = await fetch(new URL('./fragscope-export.wasm', import.meta.url));
  if (!response.ok)
    throw new Error(
      `Could not load \`fragscope-export.wasm\`: the server answered ${response.status}.`,
    );
  const module = await WebAssembly.compile(await response.arrayBuffer());
  const exporter = await startStandalone<ExporterRequests>(module);
  return exporter.call('exportCode', { sources: { main, files }, uniformWords, target });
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
