// What all the figures of a page share: the core, one WebGL2 canvas, and one animation loop.

import { fetchDiagrams } from './deferred_script.ts';
import { Engine, imageDataOf, type Screen } from './engine.ts';
import { fetchModule, unloaded } from './release.ts';

/** Of each animation frame, for all figures together. */
const FRAME_BUDGET_SECONDS = 0.008;
/** A longer gap is a hidden tab or a stall, and time does not jump over it. */
const LONGEST_STEP_SECONDS = 0.5;

export interface Animated {
  /** Returns whether it wants the next frame too. */
  frame(seconds: number, budgetSeconds: number): boolean;
  /** The GPU has come or gone. */
  wake(): void;
}

export class Page {
  readonly engine: Engine;
  readonly figures = new Set<Animated>();
  readonly #canvas = document.createElement('canvas');
  /** With the time of each one's last frame, if it had the one before. */
  readonly #awake = new Map<Animated, number | undefined>();
  #requested = false;
  #neededSize = { width: 1, height: 1 };

  constructor(engine: Engine) {
    this.engine = engine;
    Object.assign(this.#canvas, this.#neededSize);
    const useGpu = (canvas?: HTMLCanvasElement) => {
      engine.useGpu(canvas);
      for (const figure of this.figures) figure.wake();
    };
    this.#canvas.addEventListener('webglcontextlost', (event) => {
      event.preventDefault(); // Or the browser would never restore it.
      useGpu();
    });
    this.#canvas.addEventListener('webglcontextrestored', () => useGpu(this.#canvas));
    useGpu(this.#canvas);
    // The core asks only once it has its deferred part, which came in this script.
    engine.whenWorkChanges(() => void fetchDiagrams().then((script) => script.hireWorkers(engine)));
  }

  schedule(figure: Animated): void {
    if (!this.#awake.has(figure)) this.#awake.set(figure, undefined);
    if (!this.#requested) requestAnimationFrame((now) => this.#frame(now));
    this.#requested = true;
  }

  remove(figure: Animated): void {
    this.figures.delete(figure);
    this.#awake.delete(figure);
    if (this.figures.size === 0) Object.assign(this.#canvas, { width: 1, height: 1 });
  }

  /** Draws into `target`, which takes each picture's size. */
  screenFor(target: HTMLCanvasElement, drawn: () => void): Screen {
    const shared = this.#canvas;
    const draw = (width: number, height: number, paint: (to: CanvasRenderingContext2D) => void) => {
      if (target.width !== width || target.height !== height)
        Object.assign(target, { width, height });
      const context = target.getContext('2d', { alpha: false });
      if (context) paint(context);
      drawn();
    };
    return {
      prepare: (width, height) => {
        this.#neededSize.width = Math.max(this.#neededSize.width, width);
        this.#neededSize.height = Math.max(this.#neededSize.height, height);
        if (shared.width < width) shared.width = width;
        if (shared.height < height) shared.height = height;
      },
      copy: (width, height, x, y) =>
        draw(width, height, (to) => to.drawImage(shared, x, height - y - shared.height)),
      put: (rgba, width, height) => {
        draw(width, height, (to) => to.putImageData(imageDataOf(rgba, width, height), 0, 0));
      },
    };
  }

  #frame(now: number): void {
    this.#requested = false;
    const awake = [...this.#awake];
    for (const [figure, last] of awake) {
      // A listener of an earlier figure may have removed this one.
      if (!this.#awake.delete(figure)) continue;
      const seconds = Math.min((now - (last ?? now)) / 1000, LONGEST_STEP_SECONDS);
      try {
        if (figure.frame(seconds, FRAME_BUDGET_SECONDS / awake.length)) this.schedule(figure);
      } catch (error) {
        reportError(error);
      }
      if (this.#awake.has(figure)) this.#awake.set(figure, now);
    }
    this.#shrinkCanvas();
  }

  /** Each copy costs as much as the whole canvas, so it does not stay large after a large figure. */
  #shrinkCanvas(): void {
    const { width, height } = this.#neededSize;
    this.#neededSize = { width: 1, height: 1 };
    if (width * height > 1 && 4 * width * height < this.#canvas.width * this.#canvas.height) {
      Object.assign(this.#canvas, { width, height });
    }
  }
}

let opened: Promise<Page> | undefined;

async function startPage(): Promise<Page> {
  try {
    const module = await fetchModule(new URL('./fragscope.wasm', import.meta.url));
    return new Page(await Engine.start(module));
  } catch (cause) {
    opened = undefined;
    return unloaded('fragscope.wasm', cause as Error);
  }
}

/** After a failure, the next call tries again. */
export function openPage(): Promise<Page> {
  return (opened ??= startPage());
}
