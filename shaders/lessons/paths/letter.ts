// The letter R of "Paths and letters", and its two distance textures.
// `node shaders/lessons/paths/letter.ts` writes them beside this file.

import { writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';

export type Point = [x: number, y: number];

/** The textures' width and height. Points are in texels, with y up. */
export const SIZE = 24;
/** The distance, in texels, from black to white. letter.glsl has the same number. */
export const SPREAD = 8;

/** A smooth stretch of the outline, from one corner to the next, with the ink on its left. */
interface Edge {
  /** Two edges that meet share exactly one channel. */
  channels: 'rg' | 'gb' | 'rb';
  points: Point[];
}

/** A quadratic Bézier, as a chain that strays from it by under a thousandth of a texel. */
function curve(a: Point, b: Point, c: Point): Point[] {
  const links = 64;
  return Array.from({ length: links + 1 }, (_, at) => {
    const t = at / links;
    const along = (i: 0 | 1) => (1 - t) * (1 - t) * a[i] + 2 * t * (1 - t) * b[i] + t * t * c[i];
    return [along(0), along(1)];
  });
}

const edge = (channels: Edge['channels'], ...points: Point[]): Edge => ({ channels, points });

export const OUTLINE: Edge[] = [
  // Anticlockwise from the foot of the stem.
  edge('rg', [5, 3], [9, 3]),
  edge('gb', [9, 3], [9, 10]),
  edge('rb', [9, 10], [11.5, 10]),
  edge('gb', [11.5, 10], [15.2, 3]),
  edge('rg', [15.2, 3], [20, 3]),
  edge('gb', [20, 3], [15.6, 10.8]),
  edge(
    'rb',
    ...curve([15.6, 10.8], [18.6, 12.2], [18.6, 15.4]),
    ...curve([18.6, 15.4], [18.6, 21], [12, 21]).slice(1),
    [5, 21],
  ),
  edge('gb', [5, 21], [5, 3]),
  // Clockwise around the hole.
  edge('gb', [9, 13.2], [9, 17.8]),
  edge(
    'rb',
    [9, 17.8],
    ...curve([11.8, 17.8], [14.6, 17.8], [14.6, 15.5]),
    ...curve([14.6, 15.5], [14.6, 13.2], [11.8, 13.2]).slice(1),
    [9, 13.2],
  ),
];

interface Measure {
  /** To the nearest point. */
  distance: number;
  /** To the endless line that carries on from that point: negative on the ink's side. */
  toLine: number;
}

function measureLink([x, y]: Point, [ax, ay]: Point, [bx, by]: Point): Measure {
  const length = Math.sqrt((bx - ax) ** 2 + (by - ay) ** 2);
  const along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / length;
  const toLine = ((x - ax) * (by - ay) - (y - ay) * (bx - ax)) / length;
  const past = Math.max(-along, along - length, 0);
  return { distance: Math.sqrt(past ** 2 + toLine ** 2), toLine };
}

/** Past a corner two links are equally near. The one that faces the point knows its side. */
function nearer(first: Measure, second: Measure): Measure {
  const tied = Math.abs(first.distance - second.distance) < 1e-9;
  if (tied) return Math.abs(first.toLine) > Math.abs(second.toLine) ? first : second;
  return first.distance < second.distance ? first : second;
}

function measure(point: Point, edges: Edge[]): Measure {
  return edges
    .flatMap(({ points }) => points.slice(1).map((to, at) => measureLink(point, points[at]!, to)))
    .reduce(nearer);
}

/** The true distance to the outline: negative inside. */
export function signedDistance(point: Point): number {
  const { distance, toLine } = measure(point, OUTLINE);
  return toLine < 0 ? -distance : distance;
}

/** Viktor Chlumský's method: each channel measures to its own edges, carried on past their ends. */
function channelDistances(point: Point): number[] {
  return [...'rgb'].map((channel) => {
    const own = OUTLINE.filter(({ channels }) => channels.includes(channel));
    return measure(point, own).toLine;
  });
}

function texture(distancesAt: (point: Point) => number[]): PNG {
  const png = new PNG({ width: SIZE, height: SIZE });
  const level = (dist: number) => Math.round(255 * Math.min(Math.max(0.5 - dist / SPREAD, 0), 1));
  for (let row = 0; row < SIZE; row++) {
    for (let column = 0; column < SIZE; column++) {
      const levels = distancesAt([column + 0.5, SIZE - row - 0.5]).map(level);
      png.data.set([...levels, 255], 4 * (row * SIZE + column));
    }
  }
  return png;
}

/** By file name. */
export function textures(): Record<string, PNG> {
  return {
    'one_channel.png': texture((point) => Array<number>(3).fill(signedDistance(point))),
    'three_channels.png': texture(channelDistances),
  };
}

if (process.argv[1] === import.meta.filename) {
  for (const [name, png] of Object.entries(textures())) {
    writeFileSync(new URL(name, import.meta.url), PNG.sync.write(png, { colorType: 2 }));
  }
}
