// The WebAssembly core, for browsers and Node alike.

import createCore, { type CoreModule } from '#core';

import { type Client, clientOf, connect, type Send } from '../api/client.ts';
import { type PartName, Parts } from '../api/parts.ts';
import type { EngineRequests, FigureRequests } from '../api/protocol.ts';

/** Receives one figure's pictures. */
export interface Screen {
  /** The GPU is about to paint at the bottom left of the shared canvas. */
  prepare?(width: number, height: number): void;
  /** It has painted a picture of this size, with its pixel x, y at the canvas's bottom left. */
  copy?(width: number, height: number, x: number, y: number): void;
  /** The CPU's picture, bottom row first. The bytes last only for this call. */
  put(rgba: Uint8Array, width: number, height: number): void;
}

/** One figure in the core. It holds memory until it is closed. */
export interface Session extends Client<FigureRequests> {
  readonly figure: number;
  /** Takes the leader's probe, clock and same-named uniforms. */
  follow(leader: Session): void;
  /** See `Engine.extend`. */
  extend(bytes: BufferSource, part?: PartName): void;
  has(part: PartName): boolean;
  close(): void;
}

/** Emscripten finds a canvas that is in no document by this key. */
const CANVAS = '!fragscope';

export class Engine {
  readonly module: WebAssembly.Module;
  /** For the requests that are of no one figure. */
  readonly client: Client<EngineRequests>;
  readonly #core: CoreModule;
  readonly #parts: Parts;
  readonly #send: Send;

  private constructor(module: WebAssembly.Module, core: CoreModule, parts: Parts) {
    this.module = module;
    this.#core = core;
    this.#parts = parts;
    this.#send = connect(core);
    this.client = clientOf(this.#send);
    this.#holdBack();
  }

  static async start(module: WebAssembly.Module): Promise<Engine> {
    const parts = new Parts();
    return new Engine(module, await parts.start(createCore, module), parts);
  }

  /** Adds a part of the core, after those before it. A second call does nothing. */
  extend(code: BufferSource | WebAssembly.Module, part: PartName = 'deferred'): void {
    if (this.#parts.add(part, code)) this.#holdBack();
  }

  get parts(): [PartName, WebAssembly.Module][] {
    return [...this.#parts.added];
  }

  /** `listener` is called when the core has new orders for workers. */
  whenWorkChanges(listener: () => void): void {
    // The core is in the middle of a request.
    this.#core.callWorkers = () => queueMicrotask(listener);
  }

  #holdBack(): void {
    const parts = this.#parts;
    this.client.call('holdBack', { held: !parts.has('deferred'), lacksWgsl: !parts.has('wgsl') });
  }

  /** With no canvas, the CPU draws. Returns whether the GPU does. */
  useGpu(canvas?: HTMLCanvasElement): boolean {
    if (canvas) this.#core.specialHTMLTargets[CANVAS] = canvas;
    return this.client.call('useGpu', { canvas: canvas && CANVAS });
  }

  /** A screen that cannot `copy` gets the CPU's pictures. */
  open(screen: Screen): Session {
    const figure = this.client.call('openFigure', { live: !!screen.copy });
    const client = clientOf<FigureRequests>((message) => {
      this.#core.screen = screen;
      const answer = this.#send({ ...message, figure });
      this.#core.screen = undefined;
      return answer;
    });
    return {
      ...client,
      figure,
      follow: (leader) => this.client.call('follow', { follower: figure, leader: leader.figure }),
      extend: (bytes, part) => this.extend(bytes, part),
      has: (part) => this.#parts.has(part),
      close: () => this.client.call('closeFigure', { figure }),
    };
  }
}

/** Of bytes that have the bottom row first. */
export function imageDataOf(rgba: Uint8Array, width: number, height: number): ImageData {
  return new ImageData(new Uint8ClampedArray(flipRows(rgba, width, height).buffer), width);
}

/** A copy with its rows in the other order. */
export function flipRows(rgba: Uint8Array, width: number, height: number): Uint8Array<ArrayBuffer> {
  const row = 4 * width;
  const flipped = new Uint8Array(row * height);
  for (let y = 0; y < height; y++) {
    flipped.set(rgba.subarray(y * row, (y + 1) * row), (height - 1 - y) * row);
  }
  return flipped;
}
