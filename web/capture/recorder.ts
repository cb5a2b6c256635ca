// Turns a frame's calls into the steps of a capture.

import { fixedStateOf, gapsInFixedState, scissored } from './fixed_state.ts';
import {
  type Box,
  CAPTURE_FILE,
  type Draw,
  type Header,
  intersection,
  MAX_DRAWS,
  type Step,
  UNTOUCHED,
  WRITTEN,
} from './format.ts';
import { GL, type Ledger, nameOf } from './ledger.ts';
import { Loan } from './loan.ts';
import { Refusal, Store } from './store.ts';
import { type Attached, type Framebuffer, readOutput, Targets } from './targets.ts';
import { Textures } from './textures.ts';
import { Understudies } from './understudy.ts';
import { readUniforms } from './uniforms.ts';
import { readMesh } from './vertices.ts';

const wholeOf = ({ width, height }: Attached): Box => [0, 0, width, height];

/** From two corners, in either order. */
function boxBetween(x0 = 0, y0 = 0, x1 = 0, y1 = 0): Box {
  return [x0, y0, x1 - x0, y1 - y0];
}

function upright([x, y, width, height]: Box): Box {
  return [Math.min(x, x + width), Math.min(y, y + height), Math.abs(width), Math.abs(height)];
}

export class Recorder {
  readonly store = new Store();
  readonly steps: Step[] = [];
  /** The shaders, by the names that they have in the capture. */
  readonly files: Record<string, string> = {};
  drawCount = 0;
  readonly #ledger: Ledger;
  readonly #targets = new Targets();
  readonly #textures = new Textures(this.store, this.#targets);
  readonly #understudies = new Understudies();
  readonly #fileNames = new Map<string, string>();

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  get header(): Header {
    const { images } = this.#textures;
    return { data: this.store.lengths, targets: this.#targets.all, images, steps: this.steps };
  }

  /** Notes what it must before a call is made. It gives what is left to do afterwards. */
  prepare(name: string, args: number[], call: () => void): (() => void) | undefined {
    return Loan.of(this.#ledger, (loan) => {
      const { gl, isWebGl2 } = this.#ledger;
      if (/ex(Sub)?Image|Storage|Mipmap/.test(name)) return () => this.#noteUpload(name, args);
      if (name.startsWith('blit')) return void this.#noteBlit(loan, args, call);
      if (isWebGl2 && gl.isEnabled(GL.RASTERIZER_DISCARD)) return undefined;
      if (name.startsWith('clear')) return void this.#noteClear(loan, name, args, call);
      return this.#noteDraw(loan, name, args, call);
    });
  }

  /** Gives the page back all the memory that was taken on its GPU. */
  finish(): void {
    Loan.of(this.#ledger, (loan) => {
      this.#understudies.remove();
      this.#textures.reader.remove(loan);
    });
  }

  #add(step: Step): void {
    if (step.targets.length > 0 || step.kind === 'draw') this.steps.push(step);
    for (const index of step.targets)
      this.#textures.noteChange(this.#targets.all[index]?.object ?? 0);
  }

  #noteUpload(name: string, args: number[]): void {
    Loan.of(this.#ledger, (loan) => {
      const [binding = 0, level = 0, ...rest] = args;
      const texture = this.#ledger.textureAt(binding);
      if (!texture) return;
      const object = this.#targets.idOf(texture);
      this.#textures.noteChange(object);
      if (!name.startsWith('copy')) {
        const least = name === 'generateMipmap' ? 1 : 0;
        const targets = this.#targets.all.flatMap((each, index) =>
          each.object === object && each.level >= least ? index : [],
        );
        return this.#add({ kind: 'upload', targets, box: [0, 0, 1 << 16, 1 << 16] });
      }
      const isDeep = name.endsWith('3D');
      const [x = 0, y = 0] = name.includes('Sub') ? rest : [];
      const from = rest.slice(isDeep ? 3 : name.includes('Sub') ? 2 : 1).slice(0, 4) as Box;
      const layer = isDeep ? (rest[2] ?? 0) : binding === GL.TEXTURE_2D ? 0 : binding;
      const target = this.#targets.indexOf(this.#targets.ofTexture(loan, texture, level, layer));
      const source = this.#targets.bound(loan, true).colors[0]?.index;
      const to: Box = [x, y, from[2], from[3]];
      if (source !== undefined)
        this.#add({ kind: 'copy', targets: [target], box: to, source, from, to });
    });
  }

  #noteBlit(loan: Loan, args: number[], call: () => void): void {
    const [read, drawn] = [this.#targets.bound(loan, true), this.#targets.bound(loan)];
    const [from, to, mask = 0] = [boxBetween(...args), boxBetween(...args.slice(4)), args[8]];
    const copy = (source: Attached | undefined, targets: Attached[]) => {
      if (!source) return;
      const [box, indices] = [scissored(loan, upright(to)), targets.map(({ index }) => index)];
      this.#add({ kind: 'copy', targets: indices, box, source: source.index, from, to });
    };
    if (mask & GL.COLOR_BUFFER_BIT) copy(read.colors[0], drawn.colors);
    if (mask === GL.COLOR_BUFFER_BIT || !read.depth || !drawn.depth) return;
    copy(read.depth, [drawn.depth]);
    this.#understudies.repeat(loan, call, drawn.depth, read.depth);
    if (this.#understudies.knowsDepthOf(read.depth)) this.#understudies.noteCleared(drawn.depth);
  }

  #noteClear(loan: Loan, name: string, args: number[], call: () => void): void {
    const { gl } = loan;
    const { colors, depth } = this.#targets.bound(loan);
    const [what = 0, output = 0, values, offset = 0] = args;
    const clear = (targets: Attached[], color?: number[]) => {
      const box: Box = targets[0] ? scissored(loan, wholeOf(targets[0])) : [0, 0, 0, 0];
      this.#add({ kind: 'clear', targets: targets.map(({ index }) => index), box, color });
    };
    const isPlain = name === 'clear';
    if (gl.getParameter(GL.COLOR_WRITEMASK).includes(true)) {
      if (isPlain && what & GL.COLOR_BUFFER_BIT)
        clear(colors, [...gl.getParameter(GL.COLOR_CLEAR_VALUE)]);
      if (!isPlain && what === GL.COLOR) {
        const color = [...(values as unknown as number[])].slice(offset, offset + 4);
        clear(colors.slice(output, output + 1), color);
      }
    }
    if (!depth || what === (isPlain ? GL.COLOR_BUFFER_BIT : GL.COLOR)) return;
    this.#understudies.repeat(loan, call, depth);
    this.#understudies.noteCleared(depth);
    if (isPlain ? what & GL.DEPTH_BUFFER_BIT : what !== GL.STENCIL) clear([depth]);
  }

  /** Of the fragment shader. Two pragmas at its end tie it to the rest. */
  #fileOf([vertex, fragment]: [string, string]): string {
    const key = `${vertex}\0${fragment}`;
    const stem = this.#fileNames.get(key) ?? `program${this.#fileNames.size + 1}`;
    this.#fileNames.set(key, stem);
    this.files[`${stem}.vert`] = vertex;
    this.files[`${stem}.frag`] =
      `${fragment}\n#pragma fragscope vertex "${stem}.vert"\n#pragma fragscope mesh "${CAPTURE_FILE}"\n`;
    return `${stem}.frag`;
  }

  #noteDraw(loan: Loan, name: string, args: number[], call: () => void) {
    const { gl, ledger } = loan;
    const program: WebGLProgram | null = gl.getParameter(GL.CURRENT_PROGRAM);
    const framebuffer = this.#targets.bound(loan);
    const { colors, depth } = framebuffer;
    const target = colors[0] ?? depth;
    if (!program || !target) return undefined;
    // Recording as many takes seconds, so the frame before is taken as a sign of this one.
    if (++this.drawCount > MAX_DRAWS || ledger.lastDraws > MAX_DRAWS)
      throw new Refusal(`The page made more draws in a frame than the limit of ${MAX_DRAWS}.`);
    const texts = ledger.programs.get(program);
    if (!texts) {
      throw new Refusal(
        'The page made its shaders before this script ran. Load the script before any other.',
      );
    }
    loan.pauseFeedback();
    const state = fixedStateOf(loan);
    const area = scissored(loan, intersection(state.viewport, wholeOf(target)));
    const reach = this.#understudies.rehearse(loan, call, framebuffer, area);
    const written = [
      ...(state.bits.some((bits) => bits > 0) ? colors : []),
      ...(state.depth?.writes && depth ? [depth] : []),
    ];
    const draw: Draw = {
      kind: 'draw',
      file: this.#fileOf(texts),
      target: target.index,
      targets: written.map(({ index }) => index),
      outputs: written.map((each) =>
        each === depth ? -1 : Math.max(each.attachment - GL.COLOR_ATTACHMENT0, 0),
      ),
      box: reach?.box ?? area,
      fates: 0,
      ...state,
      uniforms: Object.create(null),
      samplers: Object.create(null),
      gaps: gapsInFixedState(loan, texts[1]),
    };
    const isKept =
      depth && (framebuffer.object || gl.getContextAttributes()?.preserveDrawingBuffer);
    if ((state.depth || state.stencil) && isKept && !this.#understudies.knowsDepthOf(depth))
      draw.gaps.push(
        'Its depth buffer was kept from an earlier frame, so more may have been hidden.',
      );
    const attempt = (what: string, work: () => void) => {
      try {
        work();
      } catch (error) {
        if (error instanceof Refusal) throw error;
        draw.gaps.push(`Its ${what} could not be captured: ${(error as Error).message}.`);
      }
    };
    attempt('uniforms', () => readUniforms(loan, program, this.#textures, this.store, draw));
    attempt('mesh', () => {
      const keepsNumbers = texts[0].includes('gl_VertexID');
      draw.mesh = readMesh(loan, [name, args], keepsNumbers, this.store, draw.gaps);
    });
    if (state.blend || !reach) draw.before = readOutput(loan, framebuffer, draw.box, this.store);
    // From here on, any error is the draw's own.
    return () => this.#finishDraw(draw, framebuffer, reach?.fates);
  }

  #finishDraw(draw: Draw, framebuffer: Framebuffer, rehearsed: Uint8Array | undefined): void {
    const { errors } = this.#ledger;
    const earlier = [...errors];
    errors.clear();
    Loan.of(this.#ledger, (loan) => {
      const [error] = errors;
      const own = [...errors];
      errors.clear();
      for (const each of [...earlier, ...own]) errors.add(each);
      draw.after = readOutput(loan, framebuffer, draw.box, this.store);
      if (framebuffer.colors[0] && draw.after === undefined)
        draw.gaps.push('Its target could not be read back.');
      const fates = rehearsed ?? this.#changesBy(draw);
      if (error) draw.gaps.push(`WebGL refused this draw, with ${nameOf(error)}.`);
      else if (!rehearsed)
        draw.gaps.push('Only the pixels whose colour it changed count as written.');
      draw.fates = this.store.add(error ? fates.fill(UNTOUCHED) : fates);
      this.#add(draw);
    });
  }

  #changesBy({ box, before, after }: Draw): Uint8Array {
    const fates = new Uint8Array(box[2] * box[3]);
    const [old, now] = [before, after].map((slice) => this.store.parts[slice ?? -1]);
    now?.forEach((byte, at) => {
      if (byte !== old?.[at]) fates[Math.floor((at * fates.length) / now.length)] = WRITTEN;
    });
    return fates;
  }
}
