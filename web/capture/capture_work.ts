// A recorded frame as a piece of work, which opens on the draw that made one of its pixels.

import type { Work } from '../store/work.ts';
import { CAPTURE_FILE, CAPTURE_VERSION, type Draw, intersection, WRITTEN } from './format.ts';
import type { Recorder } from './recorder.ts';

export interface Choice {
  draw: Draw;
  /** In that draw's target. */
  pixel: [number, number];
}

/** The last draw that wrote a pixel of the canvas, through any copies, of those that count. */
export function writerOf(
  { steps, header, store }: Recorder,
  x: number,
  y: number,
  counts?: (draw: Draw, at: number) => boolean,
) {
  let target = header.targets.findLastIndex(({ object }) => object === 0);
  for (const step of steps.toReversed()) {
    const [left, bottom, width] = step.box;
    if (!step.targets.includes(target) || !intersection([x, y, 1, 1], step.box)[2]) continue;
    const at = (y - bottom) * width + x - left;
    if (step.kind === 'copy') {
      const { from, to } = step;
      x = Math.floor(from[0] + ((x + 0.5 - to[0]) * from[2]) / to[2]);
      y = Math.floor(from[1] + ((y + 0.5 - to[1]) * from[3]) / to[3]);
      target = step.source;
    } else if (step.kind !== 'draw') {
      break;
    } else if (store.parts[step.fates]?.[at] === WRITTEN && (counts?.(step, at) ?? true)) {
      return { draw: step, pixel: [x, y] } satisfies Choice;
    }
  }
  return undefined;
}

const packings = new WeakMap<Recorder, Promise<Blob>>();

function packed(recorder: Recorder): Promise<Blob> {
  const known = packings.get(recorder);
  if (known) return known;
  const header = new TextEncoder().encode(JSON.stringify(recorder.header));
  const parts = [header, ...recorder.store.parts];
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  const stream = new ReadableStream<BufferSource>({
    pull(queue) {
      const part = parts.shift();
      if (part) queue.enqueue(part);
      else queue.close();
    },
  });
  const start = ['FSCP', Uint32Array.of(CAPTURE_VERSION, header.length, length)];
  const packing = new Response(stream.pipeThrough(new CompressionStream('deflate')))
    .blob()
    .then((body) => new Blob([...start, body]));
  packings.set(recorder, packing);
  return packing;
}

export async function workOf(recorder: Recorder, { draw, pixel }: Choice): Promise<Work> {
  const { width = 1, height = 1 } = recorder.header.targets[draw.target] ?? {};
  const number = recorder.steps.filter(({ kind }) => kind === 'draw').indexOf(draw) + 1;
  return {
    title: `${document.title || location.host || 'Page'}, captured`,
    main: draw.file,
    files: recorder.files,
    images: { [CAPTURE_FILE]: await packed(recorder) },
    state: {
      draw: `${number}`,
      pixel: `${(pixel[0] + 0.5) / width} ${(pixel[1] + 0.5) / height}`,
      size: `${width} ${height}`,
      pinned: '',
    },
  };
}
