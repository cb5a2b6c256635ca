// Runs fragscope-export.wasm, whose other side is src/api/exporter.cpp.

import { startStandalone } from '../../api/client.ts';
import type { ExportCode, ExporterRequests, HostExport } from '../../api/protocol.ts';
import { fetchModule, unloaded } from '../../element/release.ts';

/** Null if the text has errors. */
export async function exportCode(request: ExportCode): Promise<HostExport | null> {
  const module = await fetchModule(new URL('./fragscope-export.wasm', import.meta.url)).catch(
    (cause: Error) => unloaded('fragscope-export.wasm', cause),
  );
  const exporter = await startStandalone<ExporterRequests>(module);
  return exporter.call('exportCode', request);
}

/**
 * What this browser's own WebGL2 has against the code, which has the last word over our checker.
 * Empty if it has nothing, or if there is no WebGL2. The stages are not linked: that is where a
 * driver can take many seconds.
 */
export function browserComplaint({ stages }: HostExport): string {
  const gl = document.createElement('canvas').getContext('webgl2');
  if (!gl) return '';
  const complaintAbout = (type: GLenum, text: string) => {
    const shader = text && gl.createShader(type);
    if (!shader) return '';
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    if (gl.getShaderParameter(shader, gl.COMPILE_STATUS)) return '';
    if (gl.isContextLost()) return 'the context was lost while it compiled';
    // The line's number would be that of a text which the reader never sees.
    return /^ERROR: (?:\d+:\d+: )?(.*)/m.exec(gl.getShaderInfoLog(shader) ?? '')?.[1] ?? '';
  };
  let complaint = '';
  for (const { vertex, fragment } of stages)
    complaint ||=
      complaintAbout(gl.VERTEX_SHADER, vertex) || complaintAbout(gl.FRAGMENT_SHADER, fragment);
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return complaint;
}
