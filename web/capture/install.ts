// Puts `fragscopeCapture` in a page, with its button. docs/capture.md describes both.

import { workFileOf } from '../store/packing.ts';
import { FreezeButton } from './button.ts';
import { workOf, writerOf } from './capture_work.ts';
import type { Inspector } from './fragscope-inspector.js';
import { nextFrame } from './frame.ts';
import { hookWebGl, ledgerOf } from './hooks.ts';
import type { FragscopeCapture } from './members.ts';

const at: FragscopeCapture['at'] = async (canvas, x, y) => {
  const ledger = ledgerOf(canvas);
  if (!ledger) {
    throw new Error(
      'This canvas has no WebGL context that was made after the capture script ran. Load the script before any other.',
    );
  }
  const { drawingBufferWidth: width, drawingBufferHeight: height } = ledger.gl;
  if (!(x >= 0 && y >= 0 && x < width && y < height) && !ledger.gl.isContextLost())
    throw new RangeError(`Pixel ${x}, ${y} is outside the canvas, which is ${width} × ${height}.`);
  const { recorder } = await nextFrame(ledger);
  const choice = writerOf(recorder, Math.floor(x), Math.floor(y));
  if (!choice) throw new Error(`No draw of the frame wrote pixel ${x}, ${y}.`);
  const text = await workFileOf(await workOf(recorder, choice));
  return new Blob([text], { type: 'application/json' });
};

/** It does nothing on a server or in a worker, nor a second time. */
export function install(loadInspector: () => Promise<Inspector>): void {
  if (
    !globalThis.document ||
    !globalThis.WebGL2RenderingContext ||
    'fragscopeCapture' in globalThis
  )
    return;
  const button = new FreezeButton(loadInspector);
  hookWebGl((ledger) => button.noteContext(ledger));
  globalThis.fragscopeCapture = {
    at,
    freeze: () => button.freeze(),
    get button() {
      return button.shown;
    },
    set button(shown) {
      button.shown = shown;
    },
  };
}
