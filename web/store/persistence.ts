// Whether the browser has promised to keep this site's storage. Without the promise it may clear
// the storage to make room, and Safari does after a week without a visit.

/** Firefox asks the reader, who may never answer. */
const PATIENCE_MS = 3000;

let asked: Promise<boolean> | undefined;

async function ask(): Promise<boolean> {
  try {
    return (await navigator.storage.persisted()) || (await navigator.storage.persist());
  } catch {
    return false; // A page without HTTPS cannot even ask.
  }
}

/** Asks once in a page's life. `tell` hears false for a long silence, and then the late answer. */
export function askToKeepDrafts(tell: (granted: boolean) => void): void {
  const silence = setTimeout(() => tell(false), PATIENCE_MS);
  void (asked ??= ask()).then((granted) => {
    clearTimeout(silence);
    tell(granted);
  });
}
