// The workbench's WebAssembly, whose requests are in src/workbench/web/page.cpp.

import { type Client, clientOf, connect } from '../api/client.ts';
import type { WorkbenchRequests } from '../api/protocol.ts';
import createModule from './core.js';

export type Core = Client<WorkbenchRequests>;

/** `canvas` is a selector. It throws if the browser gives no WebGL2 there. */
export async function startCore(canvas: string): Promise<Core> {
  const core = clientOf<WorkbenchRequests>(connect(await createModule()));
  core.demand('start', { canvas });
  return core;
}
