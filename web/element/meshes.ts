// Mesh files in a page. They travel among a bundle's images, with the files that they name. None of
// this is in the element's own script: the diagrams' script has it, as every mesh needs that.

import type { DecodedMesh } from '../api/protocol.ts';
import { type Bundle, type Decoded, isMeshName } from './bundle.ts';
import { moduleOnDemand } from './images.ts';
import { capturedMesh, decodeObjOrGltf, isCaptureName, refusedMesh } from './mesh_decoder.ts';

type Files = Bundle['images'];
type Find = (name: string) => Promise<Blob | undefined> | Blob | undefined;

interface Reading {
  name: string;
  mesh: DecodedMesh;
  /** As they were when it was read. */
  companions: Map<string, Blob | undefined>;
}

const readings = new WeakMap<Blob, Reading>();
const fetchDecoder = moduleOnDemand(new URL('./fragscope-mesh.wasm', import.meta.url));

const bytesOf = async (file: Blob) => new Uint8Array(await file.arrayBuffer());

/** Never rejects. `find` gives the files that it names. */
export async function decodeMesh(name: string, file: Blob, find: Find): Promise<DecodedMesh> {
  const bytes = await bytesOf(file).catch(() => undefined);
  if (!bytes) return refusedMesh('can no longer be read');
  const companions: Reading['companions'] = new Map();
  const keep = (mesh: DecodedMesh) => (readings.set(file, { name, mesh, companions }), mesh);
  if (isCaptureName(name)) return keep(capturedMesh(bytes));
  const module = await fetchDecoder();
  if (!module) return refusedMesh('cannot be read, since `fragscope-mesh.wasm` did not load');
  const mesh = await decodeObjOrGltf(module, name, bytes, async (wanted) => {
    companions.set(wanted, undefined);
    const found = await find(wanted);
    if (!found) throw new Error('it is missing');
    companions.set(wanted, found);
    return bytesOf(found);
  });
  return keep(mesh);
}

const meshesAmong = (files: Files) => Object.entries(files).filter(([name]) => isMeshName(name));

/** Adds to `files` those that its meshes name. */
export async function addCompanions(
  files: Files,
  download: (name: string) => Promise<Blob>,
): Promise<void> {
  for (const [name, file] of meshesAmong(files))
    await decodeMesh(name, file, async (wanted) => (files[wanted] = await download(wanted)));
}

/** For `decodeImages`. A mesh is read again only if a file that it names has changed. */
export async function decodeMeshes(files: Files, decoded: WeakMap<Blob, Decoded>): Promise<void> {
  const find = (name: string) => (Object.hasOwn(files, name) ? files[name] : undefined);
  for (const [name, file] of meshesAmong(files)) {
    const last = readings.get(file);
    const holds =
      last?.name === name && [...last.companions].every(([each, was]) => find(each) === was);
    const mesh = holds ? last.mesh : await decodeMesh(name, file, find);
    decoded.set(file, mesh);
    for (const companion of mesh.companions.map(find)) {
      if (companion && !decoded.has(companion)) decoded.set(companion, 'is a part of a mesh');
    }
  }
}
