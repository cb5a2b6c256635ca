// The version of a link, a draft, a downloaded shader and a file of drafts. All four hold a
// figure's state, so they change together.

/** What is written. A release that knows only an earlier version refuses it. */
export const VERSION = 3;

/**
 * Version 2 has no passes: it lacks a state's `pass` and `input` and a draft's `removed`, and is
 * read as it stands. Its releases would drop those, and so must refuse version 3.
 *
 * Version 1 also differs in a state's `site` and `pins`, which are all numbers there. Turning those
 * into names takes the compiled shader, so they are passed on as they are, and the core migrates
 * them when it restores the state. A state that was never restored, such as that of a shader with
 * errors, may therefore still have them in a later version.
 */
export function isReadable(version: unknown): boolean {
  return version === 1 || version === 2 || version === VERSION;
}
