// Reads the files that are dropped or chosen, and has the core tell what they are.

import {
  FILE_START_BYTES,
  type FileKind,
  type SortedFiles,
  type SortFiles,
} from '../api/protocol.ts';
import { type Archived, readArchive } from '../store/archive.ts';
import { readWorkFile } from '../store/packing.ts';
import { Refusal, type Work } from '../store/work.ts';
import { namingVertex, type StageFile } from './stage_pairs.ts';

export interface Sorted {
  /** By name. */
  texts: Record<string, string>;
  images: File[];
  /** With their buffers and materials. */
  meshes: File[];
  /** The one to open. With none, they can only go with a shader that is open. */
  main?: { name: string; kind: FileKind; text: string };
  /** One that came with no `main`, and is not spoken for. */
  vertex?: StageFile;
}

/**
 * Throws a Refusal if any file is of no use. One that `isSpokenFor` is never the main one. The main
 * one's text comes to name any vertex shader that is with it.
 */
export async function sortFiles(
  ask: (name: 'sortFiles', request: SortFiles) => SortedFiles,
  chosen: File[],
  isSpokenFor: (name: string) => boolean = () => false,
): Promise<Sorted> {
  const starts = chosen.map(async (file) => ({
    name: file.name,
    size: file.size,
    start: new Uint8Array(await file.slice(0, FILE_START_BYTES).arrayBuffer()),
    spokenFor: isSpokenFor(file.name),
  }));
  const { kinds, main, vertex, refusal } = ask('sortFiles', { files: await Promise.all(starts) });
  if (refusal) throw new Refusal(refusal);

  const images = chosen.filter((_, at) => kinds[at] === 'image');
  const meshes = chosen.filter((_, at) => kinds[at] === 'mesh' || kinds[at] === 'meshCompanion');
  const others = chosen.filter((file) => !images.includes(file) && !meshes.includes(file));
  const texts = Object.fromEntries(
    await Promise.all(others.map(async (file) => [file.name, await file.text()] as const)),
  );
  const [name, kind] = main === undefined ? [] : [chosen[main]?.name, kinds[main]];
  const partner = vertex === undefined ? undefined : chosen[vertex]?.name;
  if (name && partner) texts[name] = namingVertex(texts[name] ?? '', partner);
  const lone = chosen.find((file, at) => kinds[at] === 'vertexStage' && !isSpokenFor(file.name));
  return {
    vertex: lone && !name ? { name: lone.name, text: texts[lone.name] ?? '' } : undefined,
    texts,
    images,
    meshes,
    main: name && kind ? { name, kind, text: texts[name] ?? '' } : undefined,
  };
}

/** What a file that was saved from here holds. Null if it is of any other kind. */
export function savedIn(
  kind: FileKind,
  text: string,
): { archive?: Archived[]; work?: Work } | null {
  if (kind === 'drafts') return { archive: readArchive(text) };
  if (kind !== 'savedShader') return null;
  const work = readWorkFile(text);
  if (!work) throw new Refusal('The file is named as a saved shader, but has no format version.');
  return { work };
}
