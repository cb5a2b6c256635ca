// Waits for a context's next frame, and records it.

import { GL, type Ledger } from './ledger.ts';
import { Recorder } from './recorder.ts';
import { Refusal } from './store.ts';

/** In `sessionStorage`, from the press that reloads the page until it has loaded. */
export const FROM_START = 'fragscope-captures-from-start';

export interface Frame {
  ledger: Ledger;
  recorder: Recorder;
  canvas: HTMLCanvasElement | OffscreenCanvas;
  /** The canvas as the frame left it. */
  picture: HTMLCanvasElement;
}

interface Watch {
  frame: Promise<Frame>;
  /** How many wait for it. */
  takers: number;
  stop(reason: unknown): void;
}

const LOST = 'The page lost its WebGL context.';

const watches = new WeakMap<Ledger, Watch>();

/**
 * A frame is all that is drawn from now until the end of the task that draws on the canvas. One task
 * runs all the callbacks of an animation frame, and the document's clock stands still during it.
 */
function startWatch(ledger: Ledger): Watch {
  const { gl } = ledger;
  const { canvas } = gl;
  const recorder = new Recorder(ledger);
  const picture = document.createElement('canvas');
  let settle: { resolve(frame: Frame): void; reject(reason: unknown): void };
  const frame = new Promise<Frame>((resolve, reject) => (settle = { resolve, reject }));
  let ending: { time: unknown; timer: ReturnType<typeof setTimeout> } | undefined;
  let isPictureDue = false;

  const stop = (reason: unknown = gl.isContextLost() && new Refusal(LOST)) => {
    if (watches.get(ledger) !== watch) return;
    watches.delete(ledger);
    ledger.listener = undefined;
    clearTimeout(ending?.timer);
    canvas.removeEventListener('webglcontextlost', lose);
    recorder.finish();
    if (reason) settle.reject(reason);
    else settle.resolve({ ledger, recorder, canvas, picture });
  };
  const lose = () => stop();
  const guarded = <Result>(work?: () => Result) => {
    try {
      return work?.();
    } catch (error) {
      return void stop(error);
    }
  };
  // Once the browser has shown it, the canvas may be cleared.
  const takePicture = () => {
    isPictureDue = false;
    [picture.width, picture.height] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
    picture.getContext('2d')?.drawImage(canvas, 0, 0, picture.width, picture.height);
  };

  ledger.listener = (name, args, call) => {
    if (ending && ending.time !== document.timeline.currentTime) {
      stop();
      return call();
    }
    const rest = guarded(() => recorder.prepare(name, args as number[], call));
    call();
    guarded(rest);
    const isShown = /draw|blit|clear/i.test(name) && !gl.getParameter(GL.FRAMEBUFFER_BINDING);
    if (!isShown || recorder.drawCount === 0 || watches.get(ledger) !== watch) return;
    if (!isPictureDue) queueMicrotask(() => guarded(takePicture));
    isPictureDue = true;
    ending ??= { time: document.timeline.currentTime, timer: setTimeout(() => stop()) };
  };
  const watch: Watch = { frame, takers: 0, stop };
  watches.set(ledger, watch);
  canvas.addEventListener('webglcontextlost', lose);
  if (gl.isContextLost()) lose();
  return watch;
}

/** Rejects with a sentence for the reader if the frame cannot be captured. */
export function nextFrame(ledger: Ledger, signal?: AbortSignal): Promise<Frame> {
  const watch = watches.get(ledger) ?? startWatch(ledger);
  watch.takers++;
  signal?.addEventListener('abort', () => --watch.takers || watch.stop(signal.reason));
  return watch.frame;
}
