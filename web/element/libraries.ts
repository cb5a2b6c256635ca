// Texts that shaders include and a page's core lacks. They go to it with a shader that names one.

import type { Session } from './engine.ts';
import { fetchTexts } from './release.ts';

type Files = Record<string, string>;
type Core = Pick<Session, 'has'>;

interface Library {
  /** Finds a text that needs it. */
  needy: RegExp;
  /** Whether the deferred part of the core has a copy. */
  isDeferred?: boolean;
  url(): URL;
  files?: Files;
  coming?: Promise<unknown>;
}

export const THREE_CHUNKS: Library = {
  // What src/hosts/three.cpp answers with a chunk.
  needy: /include\s*<\w+>|TONE_MAPPING|OutputTexel|Transfer[OE]/,
  url: () => new URL('./fragscope-three.json', import.meta.url),
};

export const OWN_LIBRARY: Library = {
  needy: /include\s*<\w+\.glsl>/,
  isDeferred: true,
  url: () => new URL('./fragscope-library.json', import.meta.url),
};

function neededBy(core: Core, files: Files): Library[] {
  return [THREE_CHUNKS, OWN_LIBRARY].filter(
    ({ needy, isDeferred }) =>
      !(isDeferred && core.has('deferred')) &&
      Object.values(files).some((text) => needy.test(text)),
  );
}

/** Undefined if there is nothing to wait for. The core deals with a library that did not come. */
export function fetchLibraries(core: Core, files: Files): Promise<unknown> | undefined {
  const coming = neededBy(core, files)
    .filter((library) => !library.files)
    .map(
      (library) =>
        (library.coming ??= fetchTexts(library.url()).then(
          (files) => (library.files = files),
          () => (library.coming = undefined),
        )),
    );
  return coming[0] && Promise.all(coming);
}

export function withLibraries(core: Core, files: Files): Files {
  return neededBy(core, files).reduce((all, library) => ({ ...library.files, ...all }), files);
}
