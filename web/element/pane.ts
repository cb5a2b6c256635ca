import type { Call, View } from './protocol.ts';

/** A piece of a figure's interface. */
export interface Pane {
  /** Called after every change. The view's large parts are there only when they changed. */
  render(view: View): void;
}

/** What a Pane may do to its figure. */
export interface Driver {
  /** Runs a command that changes something, and shows the result at once. */
  act: Call;
  /** Runs a command that only answers. */
  ask: Call;
}
