// The frame in which a reader's buffers part from the solution's. By the frame that is checked, all
// that a pixel shows is that it has read something wrong.

import type { FragScope } from '../../element/element.ts';
import { type Check, type CheckedFrames, compare } from '../difference.ts';
import { type WrongPixel, wrongPixel } from '../marking/telling_pixel.ts';

export interface Parting {
  pass: string;
  frame: number;
  pixel: WrongPixel;
}

/** Out of 255. A fault may start small, and grow past the check's own tolerance only later. */
const ROUNDING = 1;

/**
 * A frame that differs where the one before it does not, and usually the first. Undefined if the
 * pass never shows a difference. It changes both figures' attributes.
 */
export async function partingOf(
  figures: [own: FragScope, solution: FragScope],
  check: Check,
  { pass, last }: CheckedFrames,
  signal: AbortSignal,
): Promise<Parting | undefined> {
  const partingAt = async (frame: number): Promise<Parting | undefined> => {
    const pictures = [];
    for (const figure of figures) {
      figure.setAttribute('pass', pass);
      figure.setAttribute('frame', `${frame}`);
      pictures.push(await figure.render(check.width, check.height, { signal }));
    }
    const [own, target] = pictures;
    if (!own || own.width !== target?.width || own.height !== target.height) return undefined;
    const strict = { width: own.width, height: own.height, tolerance: ROUNDING, allowance: 0 };
    const { pixels, passed } = compare(own.rgba, target.rgba, strict);
    return passed
      ? undefined
      : { pass, frame, pixel: wrongPixel(pixels, own.rgba, target.rgba, strict) };
  };

  // Each try runs from frame 0, so the early frames, where most faults show, are tried first.
  let agreed = -1;
  let found: Parting | undefined;
  while (agreed + 1 < (found?.frame ?? last + 1)) {
    const frame = found
      ? (agreed + found.frame) >> 1
      : Math.min(Math.max(agreed + 1, 2 * agreed), last);
    const parting = await partingAt(frame);
    if (parting) found = parting;
    else agreed = frame;
  }
  return found;
}
