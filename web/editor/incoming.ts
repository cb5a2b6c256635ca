// Makes sense of what is pasted, dropped or opened.

import { MAX_IMAGE_SIDE } from '../element/images.ts';
import { jsonFields } from '../element/json_fields.ts';
import type { Call } from '../element/protocol.ts';
import { INLINE_NAME } from '../element/sources.ts';
import { readWorkFile } from '../store/packing.ts';
import { Refusal, type Work } from '../store/work.ts';

const MAX_FILE_BYTES = 64 * 1024 * 1024;

export interface Incoming {
  /** A shader of its own. Without one, the files and images are for the shader that is open. */
  work?: Work;
  files: Record<string, string>;
  images: Record<string, Blob>;
}

/** Null unless `text` is a Shadertoy export or a downloaded shader. */
export function workOfJson(ask: Call, text: string): Work | null {
  const saved = readWorkFile(text);
  const imported = saved ? null : ask('importShadertoy', text, ...jsonFields(text));
  if (imported?.error) throw new Refusal(`That Shadertoy export did not open: ${imported.error}.`);
  return (
    saved ??
    (imported && {
      title: imported.title,
      main: imported.main,
      files: imported.files,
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
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Refusal(`This browser cannot read the image \`${file.name}\`.`);
  });
  const side = Math.max(bitmap.width, bitmap.height);
  bitmap.close();
  if (side > MAX_IMAGE_SIDE)
    throw new Refusal(`\`${file.name}\` is over ${MAX_IMAGE_SIDE} pixels on a side.`);
  // A copy, since a File stops being readable when it changes on disk.
  return new Blob([await file.arrayBuffer()], { type: file.type });
}

async function readText(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (bytes[0]! + bytes[1]! === 0xff + 0xfe)
    throw new Refusal(`\`${file.name}\` is saved as UTF-16. Save it as UTF-8.`);
  if (bytes.includes(0)) throw new Refusal(`\`${file.name}\` is neither a shader nor an image.`);
  return new TextDecoder().decode(bytes);
}

/** `missing` are the files that the open shader asks for. Throws a Refusal if any file is bad. */
export async function readIncoming(
  ask: Call,
  chosen: File[],
  missing: string[],
): Promise<Incoming> {
  const incoming: Incoming = { files: {}, images: {} };
  for (const file of chosen) {
    if (file.size > MAX_FILE_BYTES) throw new Refusal(`\`${file.name}\` is larger than 64 MiB.`);
    if (file.type.startsWith('image/')) {
      // These characters separate names in the `textures` setting.
      incoming.images[file.name.replace(/[\s;=]+/g, '-')] = await readImage(file);
      continue;
    }
    const text = await readText(file);
    const work = workOfJson(ask, text);
    if (work) return { work, files: {}, images: {} };
    if (/^\s*[{[]/.test(text)) {
      throw new Refusal(
        `\`${file.name}\` is JSON, but no Shadertoy export and no shader saved from here.`,
      );
    }
    incoming.files[missing.find((name) => `/${name}`.endsWith(`/${file.name}`)) ?? file.name] =
      text;
  }
  const others = Object.keys(incoming.files).filter((name) => !missing.includes(name));
  const main =
    others.find((name) => !name.endsWith('.vert') && isWholeShader(incoming.files[name] ?? '')) ??
    others[0];
  if (main === undefined) return incoming;
  return {
    work: { ...incoming, title: main.replace(/\.\w+$/, ''), main, state: {} },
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
