// What a reader's images are called within a shader, and which samplers they go to.

import { BUILTIN_IMAGES, type Sampler } from '../api/protocol.ts';
import { VERTEX } from '../diagram/pass_options.ts';
import type { Work } from '../store/work.ts';
import { CUBE, IMAGE } from './passes.ts';

type Images = Work['images'];

export const KEYBOARD = 'keyboard';

export interface NamedImages {
  images: Images;
  /** The names that the shader does not ask for, so that no sampler reads them yet. */
  unasked: string[];
}

/** An arrival takes a name that is `missing` if it is that file, and never one that is `present`. */
export function nameImages(arrivals: Images, present: Images, missing: string[]): NamedImages {
  const images: Images = {};
  const unasked: string[] = [];
  for (const [given, image] of Object.entries(arrivals)) {
    const wanted = missing.find((name) => `/${name}`.endsWith(`/${given}`));
    let name = wanted ?? given;
    for (let number = 2; !wanted && Object.hasOwn(present, name); number++)
      name = `${number}-${given}`;
    images[name] = image;
    if (!wanted) unasked.push(name);
  }
  return { images, unasked };
}

function shapeOf({ type }: Sampler): string {
  if (/array/i.test(type)) return 'layered';
  if (/cube/i.test(type)) return 'cube';
  return /3d/i.test(type) ? 'volume' : 'flat';
}

/** Those that are made for the sampler's shape, and the two that fit any. */
export function builtinsFor(sampler: Sampler): string[] {
  const suited = Object.entries(BUILTIN_IMAGES).filter(([, shape]) => shape === shapeOf(sampler));
  return [...new Set(['noise', 'checker', ...suited.map(([name]) => name)])];
}

/** The buffers among `passes` that the sampler can read, and the keyboard if it can. */
export function liveImagesFor({ type }: Sampler, passes: string[]): string[] {
  if (['samplerCube', 'texture_cube<f32>'].includes(type))
    return passes.filter((name) => name === CUBE);
  if (!['sampler2D', 'texture_2d<f32>'].includes(type)) return [];
  return [...passes.filter((name) => ![CUBE, VERTEX, IMAGE].includes(name)), KEYBOARD];
}

/**
 * Where a new image should go: to `uniform`, or else to the first that has none of `images`, with
 * the flat ones first. Unasked, it never takes the place of a buffer or the keyboard.
 */
export function samplerFor(
  samplers: Sampler[],
  images: Images,
  uniform?: string,
): Sampler | undefined {
  const still = samplers.filter(({ live }) => !live);
  const flat = still.filter((each) => shapeOf(each) === 'flat');
  const likely = flat.length > 0 ? flat : still;
  return (
    samplers.find((each) => each.uniform === uniform) ??
    likely.find(({ image }) => !Object.hasOwn(images, image)) ??
    likely[0]
  );
}

/** The entries of a state's `textures` that choose one of `images`, or that begin with `start`. */
export function bindingsOf(
  { textures = '' }: Work['state'],
  images: string[],
  start: string,
): string[] {
  return textures.split('; ').filter((entry) => {
    const choice = `${entry.slice(entry.indexOf('=') + 1)} `;
    return entry.startsWith(start) || images.some((image) => choice.startsWith(`${image} `));
  });
}
