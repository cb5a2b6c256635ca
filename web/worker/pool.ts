// The page's workers, which run bands of frames and scans. src/api/workers.h decides who does what.
// Where a page may have no workers, the core does all the work itself.

import type { Order } from '../api/protocol.ts';
import type { Engine } from '../element/engine.ts';

export interface Message extends Order {
  module: WebAssembly.Module;
  parts: Engine['parts'];
}

/** Each has a core of its own, of 16 MB or more. */
const MOST_WORKERS = 8;
const IDLE_MS = 20_000;

function startWorker(): Worker {
  const script = new URL('./fragscope-worker.js', import.meta.url);
  if (script.origin === location.origin) return new Worker(script, { type: 'module' });
  // A worker must start from the page's own origin, but may import from another.
  const importer = new Blob([`import ${JSON.stringify(script)}`], { type: 'text/javascript' });
  const url = URL.createObjectURL(importer);
  const worker = new Worker(url, { type: 'module' });
  URL.revokeObjectURL(url);
  return worker;
}

class Pool {
  readonly #engine: Engine;
  /** By their numbers in the core. A worker gets orders once it has said that it is ready. */
  readonly #workers = new Map<number, { worker: Worker; ready: boolean }>();
  #failed = false;
  #idleness: ReturnType<typeof setTimeout> | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  readonly giveOrders = (): void => {
    const { client } = this.#engine;
    const wanted = client.call('wantsWorkers');
    const count = Math.min(navigator.hardwareConcurrency, MOST_WORKERS);
    while (wanted && !this.#failed && count > 1 && this.#workers.size < count) this.#hire();
    for (const [number, { worker, ready }] of this.#workers) {
      const order = ready && client.call('orderWorker', { worker: number });
      if (order && (order.band || order.stop)) this.#send(worker, order);
    }
    clearTimeout(this.#idleness);
    if (!wanted) this.#idleness = setTimeout(() => this.#dismissAll(), IDLE_MS);
  };

  #send(worker: Worker, order: Order): void {
    const { module, parts } = this.#engine;
    const message: Message = { ...order, module, parts };
    worker.postMessage(message, order.band ? [order.band.buffer] : []);
  }

  #hire(): void {
    const number = this.#workers.size;
    const fail = (event?: Event) => {
      event?.preventDefault();
      this.#failed = true;
      this.#dismissAll();
    };
    try {
      const hired = { worker: startWorker(), ready: false };
      this.#workers.set(number, hired);
      hired.worker.onerror = hired.worker.onmessageerror = fail;
      hired.worker.onmessage = ({ data: result }: MessageEvent<Uint8Array | null>) => {
        hired.ready = true;
        if (result) this.#engine.client.call('finishBand', { worker: number, result });
        this.giveOrders();
      };
      this.#send(hired.worker, { stop: false });
    } catch {
      fail();
    }
  }

  #dismissAll(): void {
    for (const [number, { worker }] of this.#workers) {
      worker.onmessage = null;
      worker.terminate();
      this.#engine.client.call('dismissWorker', { worker: number });
    }
    this.#workers.clear();
  }
}

const pools = new WeakMap<Engine, Pool>();

export function hireWorkers(engine: Engine): void {
  const pool = pools.get(engine) ?? new Pool(engine);
  pools.set(engine, pool);
  engine.whenWorkChanges(pool.giveOrders);
  pool.giveOrders();
}
