// What the page draws into, and the pixels that are there.

import type { Box, Slice, Target } from './format.ts';
import { formatOf, GL } from './ledger.ts';
import { Loan } from './loan.ts';
import { makeScratch, readPixels } from './scratch.ts';
import { bytesPerTexel, halvesOf, type Store } from './store.ts';

export interface Attached extends Target {
  /** Among the capture's targets. */
  index: number;
  attachment: number;
  /** Of a renderbuffer. */
  internalFormat?: number;
}

export interface Framebuffer {
  object: WebGLFramebuffer | null;
  /** Those that are drawn to, or the one that is read. */
  colors: Attached[];
  depth?: Attached;
}

export class Targets {
  readonly all: Target[] = [];
  readonly #indices = new Map<string, number>();
  readonly #ids = new Map<object, number>();

  idOf(object: object): number {
    if (!this.#ids.has(object)) this.#ids.set(object, this.#ids.size + 2);
    return this.#ids.get(object) ?? 0;
  }

  indexOf(target: Target): number {
    const key = JSON.stringify(target);
    if (!this.#indices.has(key)) this.#indices.set(key, this.all.push(target) - 1);
    return this.#indices.get(key) ?? 0;
  }

  /** For a face of a cube map, `layer` may be its constant. */
  ofTexture({ ledger }: Loan, texture: WebGLTexture, level: number, layer: number): Target {
    const { size = [0, 0], format = 'byte' } = ledger.textures.get(texture) ?? {};
    const [width = 1, height = 1] = size.map((side) => Math.max(side >> level, 1));
    const face = layer - GL.TEXTURE_CUBE_MAP_POSITIVE_X;
    const object = this.idOf(texture);
    return { object, level, layer: face < 0 ? layer : face, width, height, format, samples: 0 };
  }

  /** The one that is bound for drawing, or for reading. */
  bound(loan: Loan, isRead = false): Framebuffer {
    const { gl, ledger } = loan;
    const readsApart = isRead && ledger.isWebGl2;
    const object: WebGLFramebuffer | null = gl.getParameter(
      readsApart ? GL.READ_FRAMEBUFFER_BINDING : GL.FRAMEBUFFER_BINDING,
    );
    const side = readsApart ? GL.READ_FRAMEBUFFER : GL.FRAMEBUFFER;
    const find = (attachment: number) =>
      object ? this.#attachedAt(loan, side, attachment) : this.#ofCanvas(loan, attachment);
    let outputs: number[] = [GL.COLOR_ATTACHMENT0];
    if (readsApart) {
      outputs = [gl.getParameter(GL.READ_BUFFER)];
    } else if (!isRead && (ledger.isWebGl2 || ledger.extensions.webgl_draw_buffers)) {
      const length: number = gl.getParameter(GL.MAX_DRAW_BUFFERS);
      outputs = Array.from({ length }, (_, at) => gl.getParameter(GL.DRAW_BUFFER0 + at));
    }
    const depth =
      find(GL.DEPTH_ATTACHMENT) ?? find(GL.STENCIL_ATTACHMENT) ?? find(GL.DEPTH_STENCIL_ATTACHMENT);
    return { object, colors: outputs.flatMap((each) => (each && find(each)) || []), depth };
  }

  #ofCanvas({ gl }: Loan, attachment: number): Attached {
    const isDepth = attachment === GL.DEPTH_ATTACHMENT;
    const target: Target = {
      object: +isDepth,
      level: 0,
      layer: 0,
      width: gl.drawingBufferWidth,
      height: gl.drawingBufferHeight,
      format: isDepth ? 'depth' : 'byte',
      samples: gl.getContextAttributes()?.antialias ? 4 : 0,
    };
    return { ...target, index: this.indexOf(target), attachment: GL.BACK };
  }

  #attachedAt(loan: Loan, side: number, attachment: number): Attached | undefined {
    const { gl, ledger } = loan;
    const ask = (name: number) => gl.getFramebufferAttachmentParameter(side, attachment, name);
    const type: number = ask(GL.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE);
    if (!type) return undefined;
    const object: object = ask(GL.FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
    if (type === GL.TEXTURE) {
      const layer: number =
        ask(GL.FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE) ||
        (ledger.isWebGl2 ? ask(GL.FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER) : 0);
      const level: number = ask(GL.FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL);
      const target = this.ofTexture(loan, object, level, layer);
      return { ...target, index: this.indexOf(target), attachment };
    }
    loan.setAt(GL.RENDERBUFFER_BINDING, 'bindRenderbuffer', GL.RENDERBUFFER, object);
    const measure = (name: number): number => gl.getRenderbufferParameter(GL.RENDERBUFFER, name);
    const internalFormat = measure(GL.RENDERBUFFER_INTERNAL_FORMAT);
    const target: Target = {
      object: this.idOf(object),
      level: 0,
      layer: 0,
      width: measure(GL.RENDERBUFFER_WIDTH),
      height: measure(GL.RENDERBUFFER_HEIGHT),
      format: formatOf(internalFormat),
      samples: ledger.isWebGl2 ? measure(GL.RENDERBUFFER_SAMPLES) : 0,
    };
    return { ...target, index: this.indexOf(target), attachment, internalFormat };
  }
}

/** The framebuffer's first output, in the format of that target. None if it cannot be read. */
export function readOutput(
  { ledger, gl }: Loan,
  { object, colors: [color] }: Framebuffer,
  box: Box,
  store: Store,
): Slice | undefined {
  if (!color) return undefined;
  const { format, width, height, internalFormat } = color;
  const count = 4 * box[2] * box[3];
  store.expect((count / 4) * bytesPerTexel(format));
  return Loan.of(ledger, (loan) => {
    loan.takeErrors();
    if (ledger.isWebGl2) {
      loan.bindFramebuffer(object, true);
      loan.set([GL.READ_BUFFER], gl.readBuffer, color.attachment);
    }
    if (color.samples && internalFormat) {
      const resolved = makeScratch(loan, [width, height], internalFormat);
      loan.later(resolved.remove);
      loan.setAt(
        GL.FRAMEBUFFER_BINDING,
        'bindFramebuffer',
        GL.DRAW_FRAMEBUFFER,
        resolved.framebuffer,
      );
      loan.turn(GL.SCISSOR_TEST, false);
      gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, GL.COLOR_BUFFER_BIT, GL.NEAREST);
      loan.bindFramebuffer(resolved.framebuffer, true);
    }
    const Kind = { half: Float32Array, float: Float32Array, int: Int32Array, uint: Uint32Array }[
      format as string
    ];
    let pixels = readPixels(loan, box, new (Kind ?? Uint8Array)(count));
    // The formats of fewer or more bits than 8, which are not floats, are read as bytes.
    if (format === 'float' && loan.takeErrors().length > 0)
      pixels = Float32Array.from(
        readPixels(loan, box, new Uint8Array(count)),
        (each) => each / 255,
      );
    if (loan.takeErrors().length > 0) return undefined;
    return store.add(format === 'half' ? halvesOf(pixels) : pixels);
  });
}
