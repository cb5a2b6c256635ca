// What a draw's samplers read. A texture is read back once for each state that it is used in.

import type { Format, Image, Sampler, Shape, Size } from './format.ts';
import { GL, nameOf, type TextureFacts } from './ledger.ts';
import { Loan } from './loan.ts';
import { bytesPerTexel, type Store } from './store.ts';
import type { Targets } from './targets.ts';
import { TexelReader } from './texel_reader.ts';

const TEXTURE_MAX_ANISOTROPY = 0x84fe;

/** A sampler's shape, and where its texture is bound, by the name of its type. */
function kindOf(type: string): [Shape, number] {
  if (type.includes('CUBE')) return ['cube', GL.TEXTURE_CUBE_MAP];
  if (type.includes('3D')) return ['volume', GL.TEXTURE_3D];
  return type.includes('ARRAY') ? ['layered', GL.TEXTURE_2D_ARRAY] : ['flat', GL.TEXTURE_2D];
}

function canBeFiltered({ ledger }: Loan, { format, isWide }: TextureFacts, compares: boolean) {
  const { extensions, isWebGl2 } = ledger;
  if (isWide) return !!extensions.oes_texture_float_linear;
  if (format === 'half') return isWebGl2 || !!extensions.oes_texture_half_float_linear;
  return format === 'depth' ? compares || !isWebGl2 : !format.endsWith('int');
}

function sizesOfLevels(shape: Shape, [width, height, depth]: Size, first: number, last: number) {
  const sizes: Size[] = [];
  for (let level = first; level <= last; level++) {
    const halved = (side: number) => Math.max(side >> level, 1);
    const layers = shape === 'cube' ? 6 : shape === 'volume' ? halved(depth) : depth;
    sizes.push([halved(width), halved(height), layers]);
    if (Math.max(halved(width), halved(height), shape === 'volume' ? layers : 1) === 1) break;
  }
  return sizes;
}

export class Textures {
  readonly images: Image[] = [];
  readonly reader = new TexelReader();
  readonly #store: Store;
  readonly #targets: Targets;
  /** The images of each object's present texels, by how they were read. */
  readonly #current = new Map<number, Map<string, number>>();

  constructor(store: Store, targets: Targets) {
    this.#store = store;
    this.#targets = targets;
  }

  noteChange(object: number): void {
    this.#current.delete(object);
  }

  /** `tell` takes what could not be captured, worded to follow the sampler's name. */
  samplerOn(outer: Loan, unit: number, type: string, tell: (gap: string) => void): Sampler {
    const { gl, ledger } = outer;
    const { isWebGl2, extensions } = ledger;
    return Loan.of(ledger, (loan) => {
      const [shape, target] = kindOf(type);
      loan.set([GL.ACTIVE_TEXTURE], gl.activeTexture, GL.TEXTURE0 + unit);
      const texture = ledger.textureAt(target);
      const object: WebGLSampler | null = isWebGl2 ? gl.getParameter(GL.SAMPLER_BINDING) : null;
      const own = (name: number, usual: number): number =>
        (texture && gl.getTexParameter(target, name)) ?? usual;
      const ask = (name: number, usual: number): number =>
        object ? gl.getSamplerParameter(object, name) : own(name, usual);
      const isAnisotropic = extensions.ext_texture_filter_anisotropic;
      const wraps = [
        GL.TEXTURE_WRAP_S,
        GL.TEXTURE_WRAP_T,
        isWebGl2 ? GL.TEXTURE_WRAP_R : GL.TEXTURE_WRAP_T,
      ];
      const sampler: Sampler = {
        min: nameOf(ask(GL.TEXTURE_MIN_FILTER, GL.NEAREST)),
        mag: nameOf(ask(GL.TEXTURE_MAG_FILTER, GL.NEAREST)),
        wrap: wraps.map((axis) => nameOf(ask(axis, GL.REPEAT))),
        compare: nameOf(isWebGl2 ? ask(GL.TEXTURE_COMPARE_FUNC, GL.LEQUAL) : GL.LEQUAL),
        anisotropy: isAnisotropic ? Math.min(Math.ceil(ask(TEXTURE_MAX_ANISOTROPY, 1)), 16) : 1,
      };
      const facts = texture && ledger.textures.get(texture);
      if (!texture || !facts || facts.size.includes(0))
        return { ...sampler, empty: texture ? 'has no first level' : 'has no texture bound' };
      const compares = type.includes('SHADOW');
      if ((sampler.min + sampler.mag).includes('LINEAR') && !canBeFiltered(loan, facts, compares))
        return { ...sampler, empty: 'asks for a filter that its format lacks' };
      const first = isWebGl2 ? own(GL.TEXTURE_BASE_LEVEL, 0) : 0;
      const hasLevels = sampler.min.includes('MIPMAP');
      const last = Math.min(
        isWebGl2 ? own(GL.TEXTURE_MAX_LEVEL, 99) : 99,
        (facts.levels ?? 99) - 1,
      );
      const sizes = sizesOfLevels(
        shape,
        facts.size,
        first,
        hasLevels ? Math.max(last, first) : first,
      );
      const [least, most] = isWebGl2
        ? [ask(GL.TEXTURE_MIN_LOD, 0), ask(GL.TEXTURE_MAX_LOD, 99)]
        : [0, 99];
      if (least > 0 || most < sizes.length - 1)
        tell('has limits on its level of detail, which were not captured');

      const format: Format = facts.format === 'depth' && !compares ? 'float' : facts.format;
      const id = this.#targets.idOf(texture);
      const images = this.#current.get(id) ?? new Map<string, number>();
      this.#current.set(id, images);
      const key = `${format} ${first} ${sizes.length}`;
      if (!images.has(key)) {
        const levels = this.#readLevels(loan, unit, type, format, sizes);
        const image = levels && { object: id, baseLevel: first, shape, format, levels };
        if (image) images.set(key, this.images.push(image) - 1);
        else tell('has a texture that could not be read back');
      }
      return { ...sampler, image: images.get(key) };
    });
  }

  /** The unit must be the active one. */
  #readLevels(loan: Loan, unit: number, type: string, format: Format, sizes: Size[]) {
    const { gl, ledger } = loan;
    const [shape, target] = kindOf(type);
    // A program that was deleted while in use could not be put back.
    const program: WebGLProgram = gl.getParameter(GL.CURRENT_PROGRAM);
    if (loan.isCounting || gl.getProgramParameter(program, GL.DELETE_STATUS)) return undefined;
    const texels = sizes.reduce((sum, [width, height, depth]) => sum + width * height * depth, 0);
    this.#store.expect(texels * bytesPerTexel(format));
    loan.takeErrors();
    const sampler = ledger.isWebGl2 && gl.createSampler();
    if (sampler) {
      loan.later(() => gl.deleteSampler(sampler));
      loan.setAt(GL.SAMPLER_BINDING, 'bindSampler', unit, sampler);
    }
    for (const [name, filter] of [
      [GL.TEXTURE_MIN_FILTER, sizes.length > 1 ? GL.NEAREST_MIPMAP_NEAREST : GL.NEAREST],
      [GL.TEXTURE_MAG_FILTER, GL.NEAREST],
      ...(ledger.extensions.ext_texture_filter_anisotropic ? [[TEXTURE_MAX_ANISOTROPY, 1]] : []),
    ] as [number, number][]) {
      if (sampler) {
        gl.samplerParameterf(sampler, name, filter);
        continue;
      }
      const before: number = gl.getTexParameter(target, name);
      loan.later(() => gl.texParameterf(target, name, before));
      gl.texParameterf(target, name, filter);
    }
    const levels = sizes.map((size, level) => ({
      size,
      texels: this.#store.add(this.reader.read(loan, unit, shape, format, size, level)),
    }));
    return loan.takeErrors().length > 0 ? undefined : levels;
  }
}
