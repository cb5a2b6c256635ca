// What a reader's mesh files are called within a shader.

import { isMeshName } from '../element/bundle.ts';
import { decodeMesh } from '../element/meshes.ts';
import { Refusal, type Work } from '../store/work.ts';
import { nameAmong } from './file_names.ts';

const lastPartOf = (name: string) => name.slice(name.lastIndexOf('/') + 1);

/** A glTF file's buffers end so, and so do Shadertoy's volumes. */
export const isBuffer = (name: string) => /\.bin$/i.test(name);

/** Those of a shader's files that a sampler could read. */
export function imagesAmong(files: Work['images'], companions: string[]): Work['images'] {
  const isImage = (name: string) => !isMeshName(name) && !companions.includes(name);
  return Object.fromEntries(Object.entries(files).filter(([name]) => isImage(name)));
}

/**
 * The meshes among `chosen`, and the files that those name, each under the name that it is wanted
 * by. `known` are the names that the shader uses, and `present` the files that it has. Materials are
 * left out. Throws a Refusal if any mesh is bad.
 */
export async function readMeshFiles(
  chosen: File[],
  known: string[],
  present: Work['images'] = {},
): Promise<Work['images']> {
  // Copies, since a File stops being readable when it changes on disk.
  const copyOf = async (file: File) => new Blob([await file.arrayBuffer()]);
  const files: Work['images'] = {};
  const named = new Set<File>();
  for (const file of chosen.filter(({ name }) => isMeshName(name))) {
    // A pragma has no way to write a quote.
    const name = nameAmong(known, file.name) ?? file.name.replace(/["\\]/g, '-');
    const mesh = await decodeMesh(name, (files[name] = await copyOf(file)), async (wanted) => {
      const given = chosen.find((each) => each.name === lastPartOf(wanted));
      if (!given) return Object.hasOwn(present, wanted) ? present[wanted] : undefined;
      named.add(given);
      return (files[wanted] = await copyOf(given));
    });
    if (mesh.geometry) continue;
    const hint = mesh.refusal.startsWith('needs the file') ? ' Drop the two together.' : '';
    throw new Refusal(`\`${file.name}\` ${mesh.refusal}.${hint}`);
  }
  for (const file of chosen.filter((each) => isBuffer(each.name) && !named.has(each))) {
    const name = nameAmong(known, file.name);
    if (name) files[name] = await copyOf(file);
  }
  return files;
}

/** For a shader that arrives with a mesh: unless it says what to draw, it draws that. */
export function withMeshDrawn(work: Work): Work {
  const mesh = Object.keys(work.images).find(isMeshName);
  const namesOne = (text: string) => /^[ \t]*#\s*pragma\s+fragscope\s+mesh\b/m.test(text);
  if (!mesh || Object.values(work.files).some(namesOne)) return work;
  // At the end it moves no line, and cannot come before `#version`.
  const text = `${work.files[work.main]?.trimEnd()}\n\n#pragma fragscope mesh "${mesh}"\n`;
  return { ...work, files: { ...work.files, [work.main]: text } };
}
