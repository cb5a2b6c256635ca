import type { Call, Questions } from '../api/client.ts';
import type { FigureRequests, View } from '../api/protocol.ts';

/** A piece of a figure's interface. */
export interface Pane {
  /** Called after every change. The view's large parts are there only when they changed. */
  render(view: View): void;
}

export type Act = Call<FigureRequests>;
export type Ask = Call<Questions<FigureRequests>>;

/** What a Pane may do to its figure. */
export interface Driver {
  /** Sends a request that changes something, and shows the result at once. */
  act: Act;
  ask: Ask;
  /** Gives the core its deferred part, which answers the editor's and the diagrams' requests. */
  extendCore(deferred: BufferSource): void;
  /** For a request about WGSL, while the figure's own text may be GLSL. It names a missing file. */
  addWgsl(): Promise<void>;
}
