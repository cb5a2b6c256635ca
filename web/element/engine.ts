// The WebAssembly core, for browsers and Node alike.

import createCore, { type CoreModule } from '#core';

import { type Client, clientOf, connect, type Send } from '../api/client.ts';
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
  extend(deferred: BufferSource): void;
  close(): void;
}

/** Emscripten finds a canvas that is in no document by this key. */
const CANVAS = '!fragscope';

function refuseDeferred(): never {
  throw new Error(
    'this request needs the part of the core that comes with the editor and the diagrams',
  );
}

export class Engine {
  readonly #core: CoreModule;
  readonly #send: Send;
  readonly #client: Client<EngineRequests>;

  /** What the deferred part imports, until it has been added. */
  #forDeferred: WebAssembly.Imports | undefined;

  private constructor(core: CoreModule, forDeferred: WebAssembly.Imports) {
    this.#core = core;
    this.#send = connect(core);
    this.#client = clientOf(this.#send);
    this.#forDeferred = forDeferred;
    this.#client.call('holdBack', { held: true });
  }

  static async start(module: WebAssembly.Module): Promise<Engine> {
    const forDeferred: WebAssembly.Imports = {};
    const instantiate = async (imports: WebAssembly.Imports) => {
      // What Emscripten's script does not supply are stand-ins for the deferred part's functions.
      const standIns = WebAssembly.Module.imports(module).filter((each) => !imports[each.module]);
      for (const each of standIns) (imports[each.module] ??= {})[each.name] = refuseDeferred;
      const instance = await WebAssembly.instantiate(module, imports);
      const table = Object.values(instance.exports).find(
        (each) => each instanceof WebAssembly.Table,
      );
      // See `lendThroughTable` in web/shrink/joints.ts.
      const lent = new Proxy(
        {},
        {
          get: (_, name: string) => instance.exports[name] ?? (table?.get(+name) as unknown),
        },
      );
      for (const each of standIns) forDeferred[each.module] = lent;
      return instance;
    };
    const core = await new Promise<CoreModule>((resolve, reject) => {
      createCore({
        instantiateWasm: (imports, done) => instantiate(imports).then(done, reject),
      }).then(resolve, reject);
    });
    return new Engine(core, forDeferred);
  }

  /** Adds the part of the core that web/shrink/split_core.ts set aside. A second call does nothing. */
  extend(deferred: BufferSource): void {
    const imports = this.#forDeferred;
    if (!imports) return;
    const module = new WebAssembly.Module(deferred);
    if (WebAssembly.Module.imports(module).some((each) => !imports[each.module]))
      throw new Error('it is of another release than the figure; reload the page');
    // Starting it puts its functions in the core's table, in place of the stand-ins.
    new WebAssembly.Instance(module, imports);
    this.#forDeferred = undefined;
    this.#client.call('holdBack', { held: false });
  }

  /** With no canvas, the CPU draws. Returns whether the GPU does. */
  useGpu(canvas?: HTMLCanvasElement): boolean {
    if (canvas) this.#core.specialHTMLTargets[CANVAS] = canvas;
    return this.#client.call('useGpu', { canvas: canvas && CANVAS });
  }

  /** A screen that cannot `copy` gets the CPU's pictures. */
  open(screen: Screen): Session {
    const figure = this.#client.call('openFigure', { live: !!screen.copy });
    const client = clientOf<FigureRequests>((message) => {
      this.#core.screen = screen;
      const answer = this.#send({ ...message, figure });
      this.#core.screen = undefined;
      return answer;
    });
    return {
      ...client,
      figure,
      follow: (leader) => this.#client.call('follow', { follower: figure, leader: leader.figure }),
      extend: (deferred) => this.extend(deferred),
      close: () => this.#client.call('closeFigure', { figure }),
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
