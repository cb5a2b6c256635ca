// The WebAssembly core, for browsers and Node alike.

import createCore, { type CoreModule } from '#core';

import type { Call } from './protocol.ts';

/** Receives one figure's pictures. */
export interface Screen {
  /** The GPU is about to paint at the bottom left of the shared canvas. */
  prepare?(width: number, height: number): void;
  /** It has painted a picture of this size, with its pixel x, y at the canvas's bottom left. */
  copy?(width: number, height: number, x: number, y: number): void;
  /** The CPU's picture, bottom row first. The bytes last only for this call. */
  put(rgba: Uint8Array, width: number, height: number): void;
  /** Likewise, what a tool lays over the picture. */
  overlay?(rgba: Uint8Array, width: number, height: number): void;
}

/** One figure in the core. It holds memory until it is closed. */
export interface Session {
  readonly handle: number;
  call: Call;
  /** Takes the leader's probe, clock and same-named uniforms. */
  follow(leader: Session): void;
  close(): void;
}

export class Engine {
  readonly #core: CoreModule;
  readonly #engine: number;
  readonly #encoder = new TextEncoder();
  readonly #decoder = new TextDecoder();

  private constructor(core: CoreModule) {
    this.#core = core;
    this.#engine = core._startEngine();
  }

  static async start(module: WebAssembly.Module): Promise<Engine> {
    const core = await new Promise<CoreModule>((resolve, reject) => {
      createCore({
        instantiateWasm: (imports, done) =>
          WebAssembly.instantiate(module, imports).then(done, reject),
      }).then(resolve, reject);
    });
    return new Engine(core);
  }

  /** With no canvas, the CPU draws. Returns whether the GPU does. */
  useGpu(canvas?: HTMLCanvasElement): boolean {
    if (canvas) this.#core.specialHTMLTargets['!fragscope'] = canvas;
    return !!this.#core._useGpu(this.#engine, !!canvas);
  }

  /** A screen that cannot `copy` gets the CPU's pictures. */
  open(screen: Screen): Session {
    const handle = this.#core._openSession(this.#engine, !!screen.copy);
    let closed = false;
    const call = (name: string, ...args: unknown[]): unknown => {
      if (closed) throw new Error('the figure has been closed');
      for (const argument of [...args, name]) this.#push(argument);
      this.#core.screen = screen;
      const reply = this.#core._runCommand(this.#engine, handle);
      this.#core.screen = undefined;
      const heap = this.#core.HEAPU8;
      return JSON.parse(this.#decoder.decode(heap.subarray(reply, heap.indexOf(0, reply))));
    };
    return {
      handle,
      call: call as Call,
      follow: (leader) => this.#core._followSession(handle, leader.handle),
      close: () => {
        if (!closed) this.#core._closeSession(this.#engine, handle);
        closed = true;
      },
    };
  }

  #push(argument: unknown): void {
    const view = typeof argument === 'string' ? this.#encoder.encode(argument) : argument;
    if (ArrayBuffer.isView(view)) {
      const at = this.#core._pushText(this.#engine, view.byteLength);
      this.#core.HEAPU8.set(new Uint8Array(view.buffer, view.byteOffset, view.byteLength), at);
    } else if (argument !== undefined) {
      this.#core._pushNumber(this.#engine, Number(argument));
    }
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
