// Makes sense of what is pasted, dropped or opened.

import type { FileKind, SortedFiles } from '../api/protocol.ts';
import { decodeImage } from '../element/images.ts';
import type { Ask } from '../element/pane.ts';
import { INLINE_NAME } from '../element/sources.ts';
import type { Archived } from '../store/archive.ts';
import { Refusal, type Work } from '../store/work.ts';
import { nameAmong } from './file_names.ts';
import { readMeshFiles, withMeshDrawn } from './mesh_files.ts';
import { COMMON, IMAGE, tabNamedBy } from './passes.ts';
import { savedIn, type Sorted, sortFiles } from './sorted_files.ts';
import type { StageFile } from './stage_pairs.ts';

export interface Incoming {
  /** Drafts, to be put back. */
  archive?: Archived[];
  /** A shader of its own. Without one, the files and images are for the shader that is open. */
  work?: Work;
  /** A vertex shader that came without its fragment shader. It is not among the `files`. */
  vertex?: StageFile;
  files: Record<string, string>;
  images: Record<string, Blob>;
  meshes?: File[];
}

function sortText(ask: Ask, text: string): SortedFiles {
  const start = new TextEncoder().encode(text);
  const files = [{ name: '', size: start.length, start, spokenFor: false }];
  return ask('sortFiles', { files });
}

export const kindOfText = (ask: Ask, text: string) => sortText(ask, text).kinds[0];

/** For a text that is neither opened nor put into the code. */
export function whyNotOpened(ask: Ask, text: string): string {
  const { verdict } = sortText(ask, text);
  return verdict
    ? `Nothing was opened. That text ${verdict}.`
    : 'Nothing was opened. That text has no `main` or `@fragment` function, so it is no whole shader. To add it to this one, paste it into the code.';
}

/** Undefined unless `kind` is that of a Shadertoy export, a script or a downloaded shader. */
export function workOfJson(
  ask: Ask,
  kind: FileKind | undefined,
  text: string,
  name = '',
): Work | undefined {
  if (kind === 'savedShader') return savedIn(kind, text)?.work;
  const imported =
    (kind === 'shadertoyExport' || kind === 'script') && ask('importShader', { name, text });
  const what = kind === 'script' ? 'script' : 'Shadertoy export';
  if (!imported) return undefined;
  if (imported.error) throw new Refusal(`That ${what} did not open: ${imported.error}.`);
  return { title: imported.title, ...imported.sources, images: {}, state: {} };
}

export function workOfText(text: string): Work {
  return {
    title: 'Pasted shader',
    main: INLINE_NAME,
    files: { [INLINE_NAME]: text },
    images: {},
    state: {},
  };
}

async function readImage(file: File): Promise<Blob> {
  // A copy, since a File stops being readable when it changes on disk.
  const copy = new Blob([await file.arrayBuffer()], { type: file.type });
  const image = await decodeImage(copy);
  if (typeof image === 'string') throw new Refusal(`\`${file.name}\` ${image}.`);
  return copy;
}

const pathsIn = (ask: Ask, texts: string[]) =>
  texts.flatMap((text) => ask('splitAtPaths', { text }).filter((_, at) => at % 2 === 1));

/** Of several shaders, the main one is the Image pass: no other names it, and it is no buffer. */
async function sortPasses(ask: Ask, chosen: File[], known: string[]): Promise<Sorted> {
  const isKnown = (name: string) =>
    !!nameAmong(known, name) || ![undefined, IMAGE, COMMON].includes(tabNamedBy(name));
  const isImage = ({ name }: File) => Number(tabNamedBy(name) === IMAGE);
  const files = chosen.toSorted((a, b) => isImage(b) - isImage(a));
  const sorted = await sortFiles(ask, files, (name) => isKnown(name) || name === COMMON);
  if (sorted.main?.kind !== 'shader') return sorted;
  const isNamed = (name: string) =>
    Object.entries(sorted.texts).some(
      ([other, text]) =>
        other !== name && pathsIn(ask, [text]).some((path) => `/${path}`.endsWith(`/${name}`)),
    );
  if (!isNamed(sorted.main.name)) return sorted;
  const again = await sortFiles(ask, files, (name) => isKnown(name) || isNamed(name));
  return again.main ? again : sorted;
}

/**
 * `known` are the names of the open shader's includes, those that it lacks among them. Throws a
 * Refusal if any file is bad.
 */
export async function readIncoming(ask: Ask, chosen: File[], known: string[]): Promise<Incoming> {
  const sorted = await sortPasses(ask, chosen, known);
  const { texts, vertex } = sorted;
  if (vertex) delete texts[vertex.name];
  if (sorted.main) {
    const { name, kind, text } = sorted.main;
    const { archive, work = workOfJson(ask, kind, text, name) } = savedIn(kind, text) ?? {};
    if (work && kind === 'script') {
      // It may import the files that came with it.
      delete texts[name];
      Object.assign(texts, work.files);
      sorted.main.name = work.main;
    } else if (archive ?? work) return { archive, work, files: {}, images: {} };
    if (kind === 'graph') {
      throw new Refusal(
        `\`${name}\` is JSON, but no Shadertoy export and no shader saved from here.`,
      );
    }
  }
  const images: Record<string, Blob> = {};
  for (const file of sorted.images) {
    // These characters separate names in the `textures` setting.
    images[file.name.replace(/[\s;=]+/g, '-')] = await readImage(file);
  }
  const main = sorted.main?.name;
  // By itself, `common.glsl` is more likely to be an include than a tab.
  const hasTabs =
    known.includes(COMMON) ||
    Object.keys(texts).some((name) => (tabNamedBy(name) ?? COMMON) !== COMMON);
  const filesNamed = (names: string[]) => {
    const files: Work['files'] = {};
    for (const [name, text] of Object.entries(texts)) {
      const tab = hasTabs && name !== main ? tabNamedBy(name) : undefined;
      const isFree = tab && tab !== IMAGE && !Object.hasOwn({ ...texts, ...files }, tab);
      files[nameAmong(names, name) ?? (isFree ? tab : name)] = text;
    }
    return files;
  };
  if (main === undefined)
    return { vertex, files: filesNamed(known), images, meshes: sorted.meshes };
  const included = pathsIn(ask, Object.values(texts));
  const files = filesNamed(included.filter((name) => !`/${name}`.endsWith(`/${main}`)));
  Object.assign(images, await readMeshFiles(sorted.meshes, included));
  return {
    work: withMeshDrawn({ title: main.replace(/\.\w+$/, ''), main, files, images, state: {} }),
    files: {},
    images: {},
  };
}

/** Opens the browser's file chooser. */
export function chooseFiles(accept: string, use: (files: File[]) => void): void {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    accept,
    multiple: !accept,
  });
  input.addEventListener('change', () => use([...(input.files ?? [])]));
  input.click();
}
