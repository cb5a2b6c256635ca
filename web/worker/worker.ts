// fragscope-worker.js. It answers its first message with null, and each band with its result.

import { Engine } from '../element/engine.ts';
import type { Message } from './pool.ts';

/** Between slices it hears whether its band is still wanted. */
const SLICE_SECONDS = 0.03;

let engine: Engine | undefined;
let working = false;
// A timer would wait for 4 ms, and far longer in a hidden tab.
const { port1: nextSlice, port2: slices } = new MessageChannel();

function work(): void {
  const result = working && engine?.client.call('advanceBand', { budgetSeconds: SLICE_SECONDS });
  if (result) {
    working = false;
    postMessage(result, { transfer: [result.buffer] });
  } else if (working) {
    nextSlice.postMessage(null);
  }
}

function obey(core: Engine, { parts, band }: Message): void {
  for (const [name, part] of parts) core.extend(part, name);
  if (band) core.client.call('beginBand', { band });
  working = !!band;
  work();
}

slices.onmessage = work;
onmessage = ({ data }: MessageEvent<Message>) => {
  if (engine) return obey(engine, data);
  // The page hears of an error that is reported, but not of a rejection.
  Engine.start(data.module)
    .then((started) => {
      obey((engine = started), data);
      postMessage(null);
    })
    .catch(reportError);
};
