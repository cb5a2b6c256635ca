// Makes sense of what is pasted, dropped or opened.

import { decodeImage } from '../element/images.ts';
import type { Ask } from '../element/pane.ts';
import { INLINE_NAME } from '../element/sources.ts';
import { type Archived, readArchive } from '../store/archive.ts';
import { readWorkFile } from '../store/packing.ts';
import { Refusal, type Work } from '../store/work.ts';
import { nameAmong } from './file_names.ts';

const MAX_FILE_MIB = 64;
/** A file saved from here holds many others. Browsers make no string much longer. */
const MAX_SAVED_MIB = 500;

export interface Incoming {
  /** Drafts, to be put back. */
  archive?: Archived[];
  /** A shader of its own. Without one, the files and images are for the shader that is open. */
  work?: Work;
  files: Record<string, string>;
  images: Record<string, Blob>;
}

/** Null unless `text` is a Shadertoy export or a downloaded shader. */
export function workOfJson(ask: Ask, text: string): Work | null {
  const saved = readWorkFile(text);
  const imported = saved ? null : ask('importShadertoy', { text });
  if (imported?.error) throw new Refusal(`That Shadertoy export did not open: ${imported.error}.`);
  return (
    saved ??
    (imported && {
      title: imported.title,
      ...imported.sources,
      images: {},
      state: {},
    })
  );
}

export function isWholeShader(text: string): boolean {
  return /\bmain(Image)?\s*\(/.test(text);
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

async function readText(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (bytes[0]! + bytes[1]! === 0xff + 0xfe)
    throw new Refusal(`\`${file.name}\` is saved as UTF-16. Save it as UTF-8.`);
  if (bytes.includes(0)) throw new Refusal(`\`${file.name}\` is neither a shader nor an image.`);
  return new TextDecoder().decode(bytes);
}

async function checkSize(file: File): Promise<void> {
  const saved = /^\s*\{\s*"fragscope/.test(await file.slice(0, 64).text());
  const most = saved ? MAX_SAVED_MIB : MAX_FILE_MIB;
  if (file.size > most * 1024 * 1024)
    throw new Refusal(`\`${file.name}\` is larger than ${most} MiB.`);
}

/** Of files that the open shader does not name, the one that is a shader of its own. */
function mainAmong(texts: Record<string, string>, names: string[]): string | undefined {
  return (
    names.find((name) => !/\.vert$/i.test(name) && isWholeShader(texts[name] ?? '')) ??
    // A shader may lack its `main` by mistake, but a `.glsl` file without one is an include.
    names.find((name) => !/\.(glsl|vert)$/i.test(name))
  );
}

/**
 * `known` are the names of the open shader's includes, those that it lacks among them. Throws a
 * Refusal if any file is bad.
 */
export async function readIncoming(ask: Ask, chosen: File[], known: string[]): Promise<Incoming> {
  const texts: Record<string, string> = {};
  const images: Record<string, Blob> = {};
  for (const file of chosen) {
    await checkSize(file);
    if (file.type.startsWith('image/')) {
      // These characters separate names in the `textures` setting.
      images[file.name.replace(/[\s;=]+/g, '-')] = await readImage(file);
      continue;
    }
    const text = await readText(file);
    const archive = readArchive(text);
    if (archive) return { archive, files: {}, images: {} };
    const work = workOfJson(ask, text);
    if (work) return { work, files: {}, images: {} };
    if (/^\s*[{[]/.test(text)) {
      throw new Refusal(
        `\`${file.name}\` is JSON, but no Shadertoy export and no shader saved from here.`,
      );
    }
    texts[file.name] = text;
  }
  const filesNamed = (names: string[]) =>
    Object.fromEntries(
      Object.entries(texts).map(([name, text]) => [nameAmong(names, name) ?? name, text]),
    );
  const strangers = Object.keys(texts).filter((name) => !nameAmong(known, name));
  const main = mainAmong(texts, strangers);
  if (main === undefined) return { files: filesNamed(known), images };
  const included = Object.values(texts).flatMap((text) =>
    [...text.matchAll(/#\s*include\s*"([^"]+)"/g)].map(([, name = '']) => name),
  );
  const files = filesNamed(included.filter((name) => !`/${name}`.endsWith(`/${main}`)));
  return {
    work: { title: main.replace(/\.\w+$/, ''), main, files, images, state: {} },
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
