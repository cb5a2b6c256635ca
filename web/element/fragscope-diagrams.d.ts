// The module that web/build.ts makes of web/diagram/index.ts, beside the element's own.

import type { DiagramHost, Diagrams } from './diagram_host.ts';
import type { Engine } from './engine.ts';

export { addCompanions, decodeMeshes } from './meshes.ts';
export function addDiagrams(host: DiagramHost): Diagrams;
/** Has workers answer this call of the core's, and those to come. */
export function hireWorkers(engine: Engine): void;
/** The part of the core that a page does not download at first. */
export function deferredPart(): Promise<BufferSource>;
