// three.js's shader chunks. The page's core has none, so they go to it with a shader that names one.

type Files = Record<string, string>;

/** What src/hosts/three.cpp answers with a chunk. */
const NEEDY = /include\s*<\w+>|TONE_MAPPING|OutputTexel|Transfer[OE]/;

const isNeedy = (files: Files) => Object.values(files).some((text) => NEEDY.test(text));

let library: Files | undefined;

export function setHostLibrary(files: Files): void {
  library = files;
}

/** Undefined if there is nothing to wait for. The core reports a library that did not come. */
export function fetchHostLibrary(files: Files): Promise<void> | undefined {
  if (library || !isNeedy(files)) return undefined;
  return fetch(new URL('./fragscope-three.json', import.meta.url))
    .then((response) => response.json())
    .then(setHostLibrary, () => {});
}

export function withHostLibrary(files: Files): Files {
  return isNeedy(files) ? { ...library, ...files } : files;
}
