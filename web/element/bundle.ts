// A shader's files, and how they reach the core.

import type { DecodedMesh, ImageFile, Picture } from '../api/protocol.ts';
import type { Session } from './engine.ts';
import { fetchLibraries, withLibraries } from './libraries.ts';

/** Straight alpha, top row first. */
export type { Picture };

/** An image file's pixels, or why it has none, worded to follow its name: "is too large". */
export type DecodedImage = Picture | string;
export type Decoded = DecodedImage | DecodedMesh;

/** A page's captured frame stands where a mesh file does. */
export const isMeshName = (name: string) => /\.(obj|gltf|glb|capture)$/i.test(name);

/** Images are files as they were saved, or else decoded for the core. */
export interface Bundle<Image = Blob> {
  /** The name of the shader itself, among `files`. */
  main: string;
  files: Record<string, string>;
  /** And its mesh files, with the files that those name. */
  images: Record<string, Image>;
}

/** Reads what lies beside a shader. Both reject if there is no such file. */
export interface Folder<Image> {
  text(name: string): Promise<string>;
  image(name: string): Promise<Image>;
}

export function imageFileOf(image: DecodedImage): ImageFile {
  return typeof image === 'string' ? { refusal: image } : { picture: image };
}

/** `loaded` is the bundle that the session had before, whose images need no sending again. */
export function loadBundle(session: Session, bundle: Bundle<Decoded>, loaded?: Bundle<Decoded>) {
  for (const name of Object.keys({ ...loaded?.images, ...bundle.images })) {
    const file = Object.hasOwn(bundle.images, name) ? bundle.images[name] : undefined;
    if (file === loaded?.images[name]) continue;
    if (isMeshName(name)) session.demand('setMesh', { name, file: file as DecodedMesh });
    else session.demand('setImage', { name, file: file ? imageFileOf(file as DecodedImage) : {} });
  }
  return session.call('load', { main: bundle.main, files: withLibraries(session, bundle.files) });
}

/** Only the deferred part of the core can read such a text. */
export function mayBeExport(text: string): boolean {
  // A plain shader's comments may quote names in backticks, or say where the shader came from.
  const code = text.replace(/(?<!:)\/\/.*/g, '');
  return (
    text.includes('"renderpass"') || /fragmentShader|shaderMaterial|`[^`]*void main/.test(code)
  );
}

/** The bundle of one file, or of what a Shadertoy export or a script holds. */
export function bundleOfText<Image>(session: Session, name: string, text: string): Bundle<Image> {
  const imported = mayBeExport(text) ? session.call('importShader', { name, text }) : null;
  if (imported?.error) throw new Error(imported.error);
  return { ...(imported?.sources ?? { main: name, files: { [name]: text } }), images: {} };
}

/**
 * Reads a shader and all that it names, asking `session` what is missing. A file that cannot be
 * read is left out, for the core to report at the line that names it. `extend` is for a core that may
 * lack some of its parts.
 */
export async function gatherBundle<Image>(
  session: Session,
  main: string,
  folder: Folder<Image>,
  extend?: (session: Session, withWgsl?: boolean) => Promise<void>,
): Promise<Bundle<Image>> {
  const bundle = bundleOfText<Image>(session, main, await folder.text(main));
  const asked = new Set<string>();
  const gather = <Content>(
    names: string[],
    read: (name: string) => Promise<Content>,
    into: Record<string, Content>,
  ) =>
    [...new Set(names)]
      .filter((name) => !asked.has(name) && asked.add(name))
      .map((name) =>
        read(name).then(
          (content) => void (into[name] = content),
          () => {},
        ),
      );
  for (;;) {
    await fetchLibraries(session, bundle.files);
    const missing = loadBundle(session, { ...bundle, images: {} });
    const reads = [
      ...gather(missing.files, folder.text, bundle.files),
      ...gather(missing.images, folder.image, bundle.images),
    ];
    if (reads.length > 0) await Promise.all(reads);
    else if (missing.postponed && extend) await extend(session, missing.needsWgsl);
    else return bundle;
  }
}
