// Runs a figure's buffers again from frame 0, where a slider or an edit would only carry them on.

import type { Settings } from '../../element/attributes.ts';
import type { FragScope } from '../../element/element.ts';

/** With the author's input, unless `changes` has another. The rest of its state stays. */
export function runAgain(figure: FragScope, changes: Settings = {}): void {
  const state = { ...figure.state };
  // Restoring a size would fix it.
  if (!figure.hasAttribute('size')) delete state.size;
  figure.state = { ...state, input: figure.getAttribute('input') ?? '', ...changes };
}
