// Fetches the scripts that hold the later parts of the core: the diagrams', and WGSL's.

import type { Session } from './engine.ts';

function unloaded(name: string, cause: Error): never {
  throw new Error(`Could not load \`fragscope-${name}.js\`: ${cause.message}`, { cause });
}

/** The editor's script has them too, for a page that serves only the files of the first release. */
export const fetchDiagrams = () =>
  import('./fragscope-diagrams.js').catch((cause: Error) =>
    import('./fragscope-editor.js').catch(() => unloaded('diagrams', cause)),
  );

/** After a failure, the next call tries again. */
export const fetchWgsl = () =>
  import('./fragscope-wgsl.js').catch((cause: Error) => unloaded('wgsl', cause));

export const cannotDraw = (reason: string) => `This shader cannot be drawn. ${reason}`;

/** The shader cannot be read without what could not be fetched. */
export class DeferredPartMissing extends Error {}

/** Gives the core its deferred part, and if need be WGSL's, which stands on that. */
export async function addParts(
  session: Pick<Session, 'has' | 'extend'>,
  withWgsl?: boolean,
): Promise<void> {
  const [deferred, wgsl] = await Promise.all([
    !session.has('deferred') && fetchDiagrams().then((script) => script.deferredPart()),
    withWgsl && fetchWgsl().then((script) => script.wgslPart()),
  ]);
  if (deferred) session.extend(deferred);
  if (wgsl) session.extend(wgsl, 'wgsl');
}

/** `addParts`, for a shader that cannot be read without them. */
export function extendCore(session: Session, withWgsl?: boolean): Promise<void> {
  return addParts(session, withWgsl).catch((cause: Error) => {
    throw new DeferredPartMissing(cannotDraw(cause.message), { cause });
  });
}
