// Gives WebGPU the textures and samplers that a shader's `@texture` and `@sampler` comments give
// Fragscope. The images are seeded noise, and one with layers is a column of them.

import { PNG } from 'pngjs';

import type { GpuDraw, GpuTexture } from '../browser/webgpu.ts';
import { Seeded } from './seeded.ts';

type Size = GpuTexture['size'];

const SIZES: Record<string, Size> = {
  'flat.png': [8, 4, 1],
  'row.png': [8, 1, 1],
  'layers.png': [4, 4, 4],
  'cube.png': [4, 4, 6],
  'cubes.png': [4, 4, 12],
};

function bytesOf([width, height, layers]: Size): Buffer {
  const random = new Seeded(layers + height);
  return Buffer.from(Array.from({ length: 4 * width * height * layers }, () => random.below(256)));
}

export const IMAGE_FILES = Object.fromEntries(
  Object.entries(SIZES).map(([name, size]) => {
    const image = new PNG({ width: size[0], height: size[1] * size[2] });
    return [name, PNG.sync.write(Object.assign(image, { data: bytesOf(size) }))];
  }),
);

/** The first level, and then the means of its blocks down to one texel. */
function levelsOf(bytes: Buffer, size: Size, isVolume: boolean): Buffer[] {
  const [width, height, layers] = size;
  if (width === 1) return [bytes];
  const next: Size = [width / 2, Math.ceil(height / 2), isVolume ? layers / 2 : layers];
  const sums = Array<number>(4 * next[0] * next[1] * next[2]).fill(0);
  for (const [at, byte] of bytes.entries()) {
    const [x, row] = [(at >> 2) % width, Math.floor(at / 4 / width)];
    const layer = Math.floor(row / height) >> Number(isVolume);
    sums[4 * ((layer * next[1] + ((row % height) >> 1)) * next[0] + (x >> 1)) + (at % 4)]! += byte;
  }
  const means = sums.map((sum) => Math.round((sum * sums.length) / bytes.length));
  return [bytes, ...levelsOf(Buffer.from(means), next, isVolume)];
}

export function texturesOf(code: string): GpuTexture[] {
  const declarations = code.matchAll(/@binding\((\d+)\).*: (texture_.*); .. @texture (\S+)/g);
  return [...declarations].map(([, binding, type = '', image = '']) => {
    const size = SIZES[image]!;
    const view = /(\dd|cube)(_array)?/.exec(type)![0].replace('_', '-') as GpuTexture['view'];
    const bytes = bytesOf(size);
    let format: GPUTextureFormat = 'rgba8unorm';
    let levels = [bytes];
    if (type.includes('depth')) {
      format = 'depth16unorm';
      levels = [
        Buffer.from(bytes.filter((_, at) => at % 4 < 2).map((_, at) => bytes[4 * (at >> 1)]!)),
      ];
    } else if (/[iu]32/.test(type)) {
      format = type.includes('i32') ? 'rgba8sint' : 'rgba8uint';
    } else if (type.includes('multisampled')) {
      levels = [];
    } else if (!/storage|1d/.test(type)) {
      levels = levelsOf(bytes, size, view === '3d');
    }
    const inBase64 = levels.map((level) => level.toString('base64'));
    return { binding: Number(binding), format, view, size, levels: inBase64 };
  });
}

const WRAPS: Record<string, GPUAddressMode> = {
  repeat: 'repeat',
  clamp: 'clamp-to-edge',
  mirror: 'mirror-repeat',
};

export function samplersOf(code: string): GpuDraw['samplers'] {
  return [...code.matchAll(/@binding\((\d+)\).*@sampler (.*)/g)].map(([, binding, words]) => {
    const [filter, wrapName, compare] = words!.split(' ');
    const blend = filter === 'nearest' ? 'nearest' : 'linear';
    const wrap = WRAPS[wrapName!];
    return {
      binding: Number(binding),
      magFilter: blend,
      minFilter: blend,
      mipmapFilter: blend,
      lodMaxClamp: filter === 'mipmap' ? 32 : 0,
      addressModeU: wrap,
      addressModeV: wrap,
      addressModeW: wrap,
      compare: compare as GPUCompareFunction | undefined,
    };
  });
}
