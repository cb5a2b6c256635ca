// The canvas: its size in device pixels, and frames for as long as something moves.

import type { Core } from './connection.ts';

/** Dear ImGui takes a few frames to settle after input, and a tooltip waits before it shows. */
const SETTLE_MS = 500;
const SETTLE_FRAMES = 4;

export class Surface {
  readonly #canvas: HTMLCanvasElement;
  readonly #core: Core;
  readonly #afterFrame: () => void;
  #size = { width: 0, height: 0 };
  #requested = false;
  #drawnAt = 0;
  #wokenAt = 0;
  #framesOwed = 0;

  constructor(canvas: HTMLCanvasElement, core: Core, afterFrame: () => void) {
    this.#canvas = canvas;
    this.#core = core;
    this.#afterFrame = afterFrame;
    new ResizeObserver(() => this.wake()).observe(canvas);
    addEventListener('resize', () => this.wake());
    canvas.addEventListener('focus', () => {
      core.call('setFocus', { focused: true });
      this.wake();
    });
    canvas.addEventListener('blur', () => this.#leave());
    addEventListener('beforeunload', () => this.#leave());
  }

  /**
   * Ends any typing now, so that the number is saved: a page that is being hidden or closed gets no
   * more animation frames. Losing the focus drops the input that waits, so that goes first.
   */
  #leave(): void {
    const drain = () => {
      while (this.#core.call('inputWaits') && this.#draw(performance.now()));
    };
    drain();
    const { typing } = this.#core.call('status');
    this.#core.call('setFocus', { focused: false });
    if (typing) drain();
    this.wake();
  }

  wake(): void {
    this.#wokenAt = performance.now();
    this.#framesOwed = SETTLE_FRAMES;
    this.#request();
  }

  #request(): void {
    if (this.#requested) return;
    this.#requested = true;
    requestAnimationFrame((now) => {
      this.#requested = false;
      this.#draw(now);
    });
  }

  /** Returns whether there was room to draw in. */
  #draw(now: number): boolean {
    const box = this.#canvas.getBoundingClientRect();
    const width = Math.round(box.width * devicePixelRatio);
    const height = Math.round(box.height * devicePixelRatio);
    if (width === 0 || height === 0) return false;
    if (width !== this.#size.width || height !== this.#size.height) {
      Object.assign(this.#canvas, (this.#size = { width, height }));
    }
    const seconds = Math.max(now - this.#drawnAt, 0) / 1000;
    const frame = { width, height, pixelRatio: devicePixelRatio, seconds };
    const { busy, cursor, copied } = this.#core.demand('frame', frame);
    this.#drawnAt = now;
    this.#canvas.style.cursor = cursor;
    if (copied !== undefined) void navigator.clipboard?.writeText(copied);
    this.#afterFrame();
    this.#framesOwed = busy ? SETTLE_FRAMES : this.#framesOwed - 1;
    if (this.#framesOwed > 0 || now < this.#wokenAt + SETTLE_MS) this.#request();
    return true;
  }
}
