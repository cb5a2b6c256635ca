// Makes sense of the files that are dropped on the workbench, or chosen for it.

import { nameAmong } from '../editor/file_names.ts';
import { isBuffer, readMeshFiles, withMeshDrawn } from '../editor/mesh_files.ts';
import { savedIn, sortFiles } from '../editor/sorted_files.ts';
import { StagePairing } from '../editor/stage_pairs.ts';
import { listed } from '../store/address.ts';
import type { Archived } from '../store/archive.ts';
import { Refusal, type Work } from '../store/work.ts';
import type { Core } from './connection.ts';

export type Contents = Pick<Work, 'files' | 'images'>;

export interface OpenShader {
  work: Work;
  /** The includes and images that it names and lacks, and its meshes' files. */
  missing: string[];
}

/** `given` under the names in `names`, if each of them has one. */
function renamed<Content>(given: Record<string, Content>, names: string[]) {
  const entries = Object.entries(given).map(([name, each]) => [nameAmong(names, name), each]);
  const named = entries.every(([name]) => name);
  return named ? (Object.fromEntries(entries) as Record<string, Content>) : undefined;
}

/** The shader's contents with the chosen ones in them, if those are all its includes and images. */
function merged({ work, missing }: OpenShader, chosen: Contents): Contents | undefined {
  const includes = Object.keys(work.files).filter((name) => name !== work.main);
  const files = renamed(chosen.files, [...includes, ...missing]);
  const images = renamed(chosen.images, [...Object.keys(work.images), ...missing]);
  if (!files || !images) return undefined;
  return { files: { ...work.files, ...files }, images: { ...work.images, ...images } };
}

/**
 * A file of drafts; a file saved from the playground; newer includes and images of the open shader;
 * or a shader or a graph, with its includes and images.
 */
export async function readChosen(
  core: Core,
  chosen: File[],
  open?: OpenShader,
): Promise<{ archive?: Archived[]; work?: Work; newer?: Contents }> {
  const {
    texts: files,
    images: pictures,
    meshes,
    main: first,
    vertex,
  } = await sortFiles(
    core.call,
    chosen,
    (name) => isBuffer(name) && !!nameAmong(open?.missing ?? [], name),
  );
  const meshFiles = await readMeshFiles(meshes, (!first && open?.missing) || [], open?.work.images);
  const images = { ...Object.fromEntries(pictures.map((file) => [file.name, file])), ...meshFiles };
  // What a glTF file names is wanted wherever that file is.
  open &&= { ...open, missing: [...open.missing, ...Object.keys(meshFiles).filter(isBuffer)] };
  const newer = open && chosen.length > 0 && merged(open, { files, images });
  if (newer) return { newer };
  const work = first && { title: first.name, main: first.name, files, images, state: {} };
  const stages = new StagePairing(core.call);
  const pairing =
    chosen.length === 1 &&
    (vertex
      ? stages.takeVertex(vertex, open?.work, true)
      : work && stages.takeFragment(work, open?.work));
  if (pairing && 'work' in pairing) return { work: pairing.work };
  if (pairing && open)
    return { newer: { files: { ...open.work.files, ...pairing.files }, images: open.work.images } };
  // An include by itself opens too, and its errors say what it lacks.
  const main = first?.name ?? Object.keys(files)[0];
  if (!main) {
    throw new Refusal(
      open && Object.keys(images).length > 0
        ? `This shader does not read ${listed(Object.keys(images))}. The playground can give a new image to a sampler, or choose a new mesh.`
        : 'Choose a shader or a graph.',
    );
  }
  const saved = first && savedIn(first.kind, first.text);
  return saved ?? { work: withMeshDrawn({ title: main, main, files, images, state: {} }) };
}
