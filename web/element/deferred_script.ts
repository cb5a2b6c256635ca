// Fetches the scripts that hold the later parts of the core: the diagrams', the editor's and WGSL's.

import type { Session } from './engine.ts';
import { unloaded } from './release.ts';

let editor: Promise<typeof import('./fragscope-editor.js')> | undefined;

/** After a failure, the next call of any of these tries again. */
export const fetchEditor = () =>
  (editor ??= import('./fragscope-editor.js').catch((cause: Error) => {
    editor = undefined;
    return unloaded('fragscope-editor.js', cause);
  }));

const importDiagrams = () =>
  import('./fragscope-diagrams.js').catch((cause: Error) =>
    fetchEditor().catch(() => unloaded('fragscope-diagrams.js', cause)),
  );

let diagrams: ReturnType<typeof importDiagrams> | undefined;

/**
 * The editor's script has them too. It serves if it was asked for first, or if the other cannot
 * be had.
 */
export const fetchDiagrams = () =>
  (diagrams ??= (editor?.catch(importDiagrams) ?? importDiagrams()).catch((error: Error) => {
    diagrams = undefined;
    throw error;
  }));

export const fetchWgsl = () =>
  import('./fragscope-wgsl.js').catch((cause: Error) => unloaded('fragscope-wgsl.js', cause));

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
