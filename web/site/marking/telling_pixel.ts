// Of the pixels at which an answer is wrong, the one that is best to look at.

import type { Check } from '../difference.ts';

/** A pixel of the check's frame, from the bottom left, and its colours as bytes. */
export interface WrongPixel {
  x: number;
  y: number;
  drawn: number[];
  target: number[];
}

/** For each pixel, the steps from it to one that is right or outside the picture. */
function depths(wrong: number[], { width, height }: Check): Uint16Array {
  const depth = new Uint16Array(width * height);
  const at = (x: number, y: number) => (x >= 0 && x < width ? (depth[y * width + x] ?? 0) : 0);
  for (const pixel of wrong) depth[pixel] = width + height;
  // One sweep down and one back up, each looking at the four neighbours that it has passed.
  for (const way of [1, -1]) {
    for (const pixel of way > 0 ? wrong : wrong.toReversed()) {
      const [x, y] = [pixel % width, Math.floor(pixel / width)];
      const passed = [at(x - way, y), at(x - 1, y - way), at(x, y - way), at(x + 1, y - way)];
      depth[pixel] = Math.min(at(x, y), 1 + Math.min(...passed));
    }
  }
  return depth;
}

/**
 * The index of the pixel deepest inside a wrong region, since at a region's edge the values are
 * nearly right. Of equally deep ones it is the furthest off in colour, and then the most central.
 * `wrong` is in ascending order, and not empty.
 */
export function tellingPixel(
  wrong: number[],
  drawn: ArrayLike<number>,
  target: ArrayLike<number>,
  check: Check,
): number {
  const { width, height } = check;
  const depth = depths(wrong, check);
  const off = (at: number) => Math.abs((drawn[at] ?? 0) - (target[at] ?? 0));
  const colourGap = (pixel: number) => off(4 * pixel) + off(4 * pixel + 1) + off(4 * pixel + 2);
  const fromCentre = (pixel: number) =>
    Math.hypot((pixel % width) - width / 2, Math.floor(pixel / width) - height / 2);
  return wrong.reduce((best, pixel) => {
    const gain =
      (depth[pixel] ?? 0) - (depth[best] ?? 0) ||
      colourGap(pixel) - colourGap(best) ||
      fromCentre(best) - fromCentre(pixel);
    return gain > 0 ? pixel : best;
  });
}

/** The same pixel, as the page speaks of it. */
export function wrongPixel(
  wrong: number[],
  drawn: Uint8Array,
  target: Uint8Array,
  check: Check,
): WrongPixel {
  const at = tellingPixel(wrong, drawn, target, check);
  const colourIn = (picture: Uint8Array) => [...picture.subarray(4 * at, 4 * at + 3)];
  return {
    x: at % check.width,
    y: check.height - 1 - Math.floor(at / check.width),
    drawn: colourIn(drawn),
    target: colourIn(target),
  };
}
