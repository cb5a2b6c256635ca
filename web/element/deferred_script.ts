// Fetches the script that has the diagrams and the deferred part of the core.

import type { Session } from './engine.ts';

/** The editor's script has them too, for a page that serves only the files of the first release. */
export const fetchDiagrams = () =>
  import('./fragscope-diagrams.js').catch((cause: Error) =>
    import('./fragscope-editor.js').catch(() => {
      throw new Error(`Could not load \`fragscope-diagrams.js\`: ${cause.message}`, { cause });
    }),
  );

export const cannotDraw = (reason: string) => `This shader cannot be drawn. ${reason}`;

/** The shader cannot be read without what could not be fetched. */
export class DeferredPartMissing extends Error {}

export async function extendCore(session: Session): Promise<void> {
  try {
    session.extend(await (await fetchDiagrams()).deferredPart());
  } catch (cause) {
    throw new DeferredPartMissing(cannotDraw((cause as Error).message), { cause });
  }
}
