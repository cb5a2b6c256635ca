// Framebuffers of a capture's own, in the page's context, and reading pixels back.

import type { Box } from './format.ts';
import { GL } from './ledger.ts';
import { Loan } from './loan.ts';

export type Pixels = Uint8Array | Float32Array | Uint32Array | Int32Array;

/** Reads from the framebuffer that is bound for it, as the type of `pixels` suggests. */
export function readPixels<Kind extends Pixels>(loan: Loan, box: Box, pixels: Kind): Kind {
  loan.setAt(GL.PACK_ALIGNMENT, 'pixelStorei', GL.PACK_ALIGNMENT, 4);
  if (loan.ledger.isWebGl2) {
    for (const each of [GL.PACK_ROW_LENGTH, GL.PACK_SKIP_PIXELS, GL.PACK_SKIP_ROWS])
      loan.setAt(each, 'pixelStorei', each, 0);
    loan.setAt(GL.PIXEL_PACK_BUFFER_BINDING, 'bindBuffer', GL.PIXEL_PACK_BUFFER, null);
  }
  const [channels, type] =
    pixels instanceof Uint8Array
      ? [GL.RGBA, GL.UNSIGNED_BYTE]
      : pixels instanceof Float32Array
        ? [GL.RGBA, GL.FLOAT]
        : [GL.RGBA_INTEGER, pixels instanceof Int32Array ? GL.INT : GL.UNSIGNED_INT];
  loan.gl.readPixels(...box, channels, type, pixels);
  return pixels;
}

export interface Scratch {
  framebuffer: WebGLFramebuffer;
  remove(): void;
}

/** In WebGL 1 its colours are bytes, whatever the `format`. */
export function makeScratch(
  { gl, ledger }: Loan,
  [width, height]: [number, number],
  format: number,
  hasDepth = false,
): Scratch {
  return Loan.of(ledger, (loan) => {
    const framebuffer = gl.createFramebuffer();
    const renderbuffers: WebGLRenderbuffer[] = [];
    const attach = (attachment: number, storage: number) => {
      const renderbuffer = gl.createRenderbuffer();
      renderbuffers.push(renderbuffer);
      loan.setAt(GL.RENDERBUFFER_BINDING, 'bindRenderbuffer', GL.RENDERBUFFER, renderbuffer);
      gl.renderbufferStorage(GL.RENDERBUFFER, storage, width, height);
      gl.framebufferRenderbuffer(GL.FRAMEBUFFER, attachment, GL.RENDERBUFFER, renderbuffer);
    };
    loan.bindFramebuffer(framebuffer);
    if (hasDepth) attach(GL.DEPTH_STENCIL_ATTACHMENT, GL.DEPTH_STENCIL);
    // WebGL 1 has no renderbuffer of bytes.
    const texture = ledger.isWebGl2 ? null : gl.createTexture();
    if (texture) {
      loan.setAt(GL.TEXTURE_BINDING_2D, 'bindTexture', GL.TEXTURE_2D, texture);
      gl.texImage2D(GL.TEXTURE_2D, 0, GL.RGBA, width, height, 0, GL.RGBA, GL.UNSIGNED_BYTE, null);
      gl.framebufferTexture2D(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, GL.TEXTURE_2D, texture, 0);
    } else {
      attach(GL.COLOR_ATTACHMENT0, format);
    }
    const remove = () => {
      gl.deleteFramebuffer(framebuffer);
      gl.deleteTexture(texture);
      for (const each of renderbuffers) gl.deleteRenderbuffer(each);
    };
    return { framebuffer, remove };
  });
}
