// Which pixels a draw reaches, and which of those it writes. The page's own picture cannot tell, since
// a draw may write the colour that was there. So each draw and each clear is made once more, into a
// framebuffer of ours that has its own copy of the depth and the stencil.

import { type Box, HIDDEN, intersection, UNTOUCHED, WRITTEN } from './format.ts';
import { GL } from './ledger.ts';
import { Loan } from './loan.ts';
import { makeScratch, readPixels, type Scratch } from './scratch.ts';
import type { Attached, Framebuffer } from './targets.ts';

/** The parameters that hold each, for colour and then for alpha. */
export const blendParameters = () => ({
  factors: [GL.BLEND_SRC_RGB, GL.BLEND_DST_RGB, GL.BLEND_SRC_ALPHA, GL.BLEND_DST_ALPHA],
  equations: [GL.BLEND_EQUATION_RGB, GL.BLEND_EQUATION_ALPHA],
});

export interface Reach {
  box: Box;
  fates: Uint8Array;
}

/** A fragment turns red to 0 if it is reached, and green if it is written. */
function reachOf(pixels: Uint8Array, area: Box, margin: number): Reach {
  const words = new Int32Array(pixels.buffer);
  const [x, y, width, height] = area;
  let [left, right, bottom, top] = [width, -1, height, -1];
  for (let row = 0, at = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      if (words[at++] === -1) continue;
      if (column < left) left = column;
      if (column > right) right = column;
      if (top < 0) bottom = row;
      top = row;
    }
  }
  const [across, up] = [right - left + 1 + 2 * margin, top - bottom + 1 + 2 * margin];
  const box = intersection(
    [x + left - margin, y + bottom - margin, top < 0 ? 0 : across, up],
    area,
  );
  const fates = new Uint8Array(box[2] * box[3]);
  for (let row = 0, to = 0; row < box[3]; row++) {
    let from = 4 * ((row + box[1] - y) * width + box[0] - x);
    for (let column = 0; column < box[2]; column++, from += 4)
      fates[to++] = pixels[from + 1] !== 255 ? WRITTEN : pixels[from] !== 255 ? HIDDEN : UNTOUCHED;
  }
  return { box, fates };
}

export class Understudies {
  /** By the page's depth buffer, or else by its colours. */
  readonly #all = new Map<number, Scratch>();
  /** Those whose depths have been cleared in this frame, and so are the same as the page's. */
  readonly #known = new Set<number>();

  knowsDepthOf({ index }: Attached): boolean {
    return this.#known.has(index);
  }

  noteCleared({ index }: Attached): void {
    this.#known.add(index);
  }

  /** Makes a clear, or a copy from `source`, again. */
  repeat(loan: Loan, call: () => void, depth: Attached, source?: Attached): void {
    Loan.of(loan.ledger, (inner) => {
      inner.bindFramebuffer(this.#framebufferFor(loan, depth));
      if (source) inner.bindFramebuffer(this.#framebufferFor(loan, source), true);
      call();
    });
  }

  /** Within `area`. None if WebGL refuses the draw there, as it does one whose output is no colour. */
  rehearse(outer: Loan, draw: () => void, { colors, depth }: Framebuffer, area: Box) {
    const { gl, ledger } = outer;
    const own = depth ?? colors[0];
    if (!own) return undefined;
    const tests = [
      [GL.DEPTH_TEST, gl.getParameter(GL.DEPTH_BITS)],
      [GL.STENCIL_TEST, gl.getParameter(GL.STENCIL_BITS)],
    ] as const;
    return Loan.of(ledger, (loan): Reach | undefined => {
      const mask = (red: boolean, green: boolean, rest = false) =>
        loan.setForFirstOutput([GL.COLOR_WRITEMASK], 'colorMask', red, green, rest, rest);
      loan.takeErrors();
      loan.bindFramebuffer(this.#framebufferFor(loan, own));
      loan.set([GL.COLOR_CLEAR_VALUE], gl.clearColor, 1, 1, 1, 1);
      mask(true, true, true);
      gl.clear(GL.COLOR_BUFFER_BIT);
      loan.turn(GL.BLEND, true);
      const { factors, equations } = blendParameters();
      loan.setForFirstOutput(factors, 'blendFuncSeparate', 0, 0, 0, 0);
      loan.setForFirstOutput(equations, 'blendEquationSeparate', GL.FUNC_ADD, GL.FUNC_ADD);
      for (const [test, bits] of tests) if (!bits) loan.turn(test, false);
      if (tests.some(([test]) => gl.isEnabled(test)) && !loan.isCounting) {
        mask(true, false);
        Loan.of(ledger, (untested) => {
          for (const [test] of tests) untested.turn(test, false);
          draw();
        });
      }
      mask(false, true);
      draw();
      if (loan.takeErrors().length > 0) {
        // Later draws still need its depths.
        mask(false, false);
        draw();
        return undefined;
      }
      const pixels = readPixels(loan, area, new Uint8Array(4 * area[2] * area[3]));
      // An edge that misses a pixel's centre may cover some of its samples.
      return reachOf(pixels, area, colors[0]?.samples ? 1 : 0);
    });
  }

  remove(): void {
    for (const each of this.#all.values()) each.remove();
  }

  #framebufferFor(loan: Loan, { index, width, height }: Attached): WebGLFramebuffer {
    const scratch = this.#all.get(index) ?? makeScratch(loan, [width, height], GL.RGBA8, true);
    this.#all.set(index, scratch);
    return scratch.framebuffer;
  }
}
