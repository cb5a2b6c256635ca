// Makes sense of the files that are dropped on the workbench, or chosen for it.

import { nameAmong } from '../editor/file_names.ts';
import { listed } from '../store/address.ts';
import { type Archived, readArchive } from '../store/archive.ts';
import { readWorkFile } from '../store/packing.ts';
import { Refusal, type Work } from '../store/work.ts';

export type Contents = Pick<Work, 'files' | 'images'>;

export interface OpenShader {
  work: Work;
  /** The includes and images that it names and lacks. */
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
  chosen: File[],
  open?: OpenShader,
): Promise<{ archive?: Archived[]; work?: Work; newer?: Contents }> {
  const pictures = chosen.filter(({ type }) => type.startsWith('image/'));
  const texts = chosen.filter((file) => !pictures.includes(file));
  const images = Object.fromEntries(pictures.map((file) => [file.name, file]));
  const files = Object.fromEntries(
    await Promise.all(texts.map(async (file) => [file.name, await file.text()] as const)),
  );
  const newer = open && chosen.length > 0 && merged(open, { files, images });
  if (newer) return { newer };
  const main = (texts.find(({ name }) => !/\.(glsl|vert)$/i.test(name)) ?? texts[0])?.name;
  if (!main) {
    throw new Refusal(
      open && pictures.length > 0
        ? `This shader does not read ${listed(Object.keys(images))}. The playground can give a new image to a sampler.`
        : 'Choose a shader or a graph.',
    );
  }
  const archive = readArchive(files[main] ?? '');
  if (archive) return { archive };
  return {
    work: readWorkFile(files[main] ?? '') ?? { title: main, main, files, images, state: {} },
  };
}
