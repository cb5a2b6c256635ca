// Draws a stranger's shader. It sees only the files that it is handed, and it runs in a thread with
// a core of its own, which can be stopped at any point and can run out of memory alone.

import { once } from 'node:events';
import { parse, resolve } from 'node:path';
import { parentPort, Worker, workerData } from 'node:worker_threads';

import type { Language } from '../api/protocol.ts';
import type { Settings } from '../element/attributes.ts';
import { Unfinished } from '../element/reading.ts';
import { openShader, textReader } from '../node/shader.ts';
import { pathFrom } from './output.ts';

export interface Job {
  /** Among `files`, whose paths are from the site's root. */
  main: string;
  files: Map<string, Uint8Array | string>;
  /** For an answer in either language, since the names of its uniforms may differ. */
  attributes: Record<Language, Settings>;
  width: number;
  height: number;
}

/** The picture's RGBA, or why there is none. */
export type Drawn = Uint8Array | string;

const ROLE = 'fragscope-sandbox';
const CRASHED = 'it cannot be drawn';

async function draw({ main, files, attributes, width, height }: Job): Promise<Drawn> {
  const { root } = parse(resolve());
  const read = (file: string) => {
    const content = files.get(pathFrom(root, file));
    if (content === undefined) throw new Error('the exercise has no such file');
    return Buffer.from(content);
  };
  const open = (language: Language) =>
    openShader(resolve(root, main), {
      attributes: attributes[language],
      read,
      size: { width, height },
    });
  let shader = await open('glsl');
  if (shader.language !== 'glsl') {
    shader.close();
    shader = await open(shader.language);
  }
  try {
    const error = shader.diagnostics.find(({ severity }) => severity === 'error');
    if (error) return `${error.file}:${error.line}: ${error.message}`;
    if (shader.refusal) return shader.refusal;
    return shader.render(width, height, null).rgba;
  } catch (error) {
    if (!(error instanceof Unfinished)) throw error;
    return error.line ? `${error.file}:${error.line}: ${error.reason}` : error.reason;
  } finally {
    shader.close();
  }
}

export class Sandbox {
  #worker: Worker | undefined;

  /** One job at a time. */
  async draw(job: Job, seconds: number): Promise<Drawn> {
    const worker = this.#worker ?? (await this.#start());
    const signal = AbortSignal.timeout(Math.ceil(1000 * seconds));
    worker.postMessage(job);
    try {
      const [drawn] = await once(worker, 'message', { signal });
      return drawn as Drawn;
    } catch (error) {
      await this.close();
      if (signal.aborted) return `too slow: stopped after ${seconds} s`;
      return `${CRASHED}: ${(error as Error).message}`;
    }
  }

  async close(): Promise<void> {
    await this.#worker?.terminate();
    this.#worker = undefined;
  }

  /** Resolves once the core has started, so that this does not count against an answer's time. */
  async #start(): Promise<Worker> {
    // In the package this file is part of the command's bundle, whose `main` leaves threads alone.
    // A core that aborts prints why, and what it prints may quote the shader.
    const options = { workerData: ROLE, stdout: true, stderr: true };
    const worker = (this.#worker = new Worker(new URL(import.meta.url), options));
    await once(worker, 'message');
    return worker;
  }
}

if (workerData === ROLE) {
  parentPort?.on('message', async (job: Job) => parentPort?.postMessage(await draw(job)));
  void textReader().then(() => parentPort?.postMessage('ready'));
}
