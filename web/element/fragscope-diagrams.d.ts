// The module that web/build.ts makes of web/diagram/index.ts, beside the element's own.

import type { DiagramHost, Diagrams } from './diagram_host.ts';

export { addCompanions, decodeMeshes } from './meshes.ts';
export function addDiagrams(host: DiagramHost): Diagrams;
/** The part of the core that a page does not download at first. */
export function deferredPart(): Promise<BufferSource>;
