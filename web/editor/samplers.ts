// A picker for each sampler that the shader reads, and a way to set each input that nothing feeds.

import { BUILTIN_IMAGES, FILTERS, type Sampler, WRAPS } from '../api/protocol.ts';
import { button, make, refill, whenChanged } from '../element/dom.ts';
import type { Driver } from '../element/pane.ts';
import { builtinsFor, KEYBOARD, liveImagesFor, samplerFor } from './image_binding.ts';
import { editorIcon } from './icons.ts';
import { menu } from './menu.ts';
import { imagesAmong } from './mesh_files.ts';

/** No image can have this name. */
const CHOOSE = ';';
const THUMBNAIL_SIDE = 56;

/** In place of the thumbnail of what changes at every frame. */
function liveBadge(image: string): HTMLElement {
  const sign = image === KEYBOARD ? editorIcon('keyboard') : image.slice(-1);
  return make('span', { class: 'live', 'aria-hidden': 'true' }, sign);
}

export class SamplerPickers {
  readonly element = make('div', {
    class: 'samplers',
    part: 'samplers',
    role: 'group',
    'aria-label': 'Samplers',
  });
  readonly #driver: Driver;
  readonly #askForImage: (uniform: string) => void;
  #samplers: Sampler[] = [];
  #files: Record<string, Blob> = {};
  /** Those of the files that a sampler could read. */
  #images: Record<string, Blob> = {};
  #first: HTMLElement | undefined;
  #passes: string[] = [];
  #standIns: string[] = [];

  constructor(driver: Driver, askForImage: (uniform: string) => void) {
    this.#driver = driver;
    this.#askForImage = askForImage;
  }

  /** `first` stands before the samplers, in their row. */
  show(
    samplers: Sampler[],
    files: Record<string, Blob>,
    passes: string[],
    first?: HTMLElement,
  ): void {
    const same = samplers === this.#samplers && files === this.#files && first === this.#first;
    if (same && `${passes}` === `${this.#passes}`) return;
    this.#passes = passes;
    this.#samplers = samplers;
    this.#files = files;
    this.#images = imagesAmong(files, this.#driver.ask('bundleStatus').meshFiles);
    this.#first = first;
    const sizes = Object.entries(this.#images).map(([name, image]) => [name, image.size]);
    this.#standIns = this.#driver.ask('standIns');
    this.#build([samplers, sizes, passes, this.#standIns, !first]);
  }

  /** Gives `image` to `uniform`, or to the likeliest sampler. Returns whether there was one. */
  offer(image: string, uniform?: string): boolean {
    const target = samplerFor(this.#samplers, this.#images, uniform);
    if (target?.standIn) this.replace(target.standIn, image);
    else if (target) this.#bind(this.#reading(target, image));
    return !!target;
  }

  /** Puts `image` in the place of a built-in one, in every pass. An empty name puts that back. */
  replace(builtIn: string, image: string): void {
    this.#bind({ uniform: `@${builtIn}`, image, filter: 'mipmap', wrap: 'repeat' });
  }

  #choose(sampler: Sampler, image: string): void {
    if (Object.hasOwn(BUILTIN_IMAGES, image)) this.replace(image, '');
    if (!image || image !== sampler.standIn) this.#bind(this.#reading(sampler, image));
  }

  /** A buffer starts as on Shadertoy, and an image that takes its place as images do. */
  #reading(sampler: Sampler, image: string): Sampler {
    const live = liveImagesFor(sampler, this.#passes).includes(image);
    if (image === KEYBOARD) return { ...sampler, image, filter: 'nearest', wrap: 'clamp' };
    if (live) return { ...sampler, image, filter: 'linear', wrap: 'clamp' };
    if (sampler.live) return { ...sampler, image, filter: 'mipmap', wrap: 'repeat' };
    return { ...sampler, image };
  }

  #bind({
    uniform,
    image,
    filter,
    wrap,
  }: Pick<Sampler, 'uniform' | 'image' | 'filter' | 'wrap'>): void {
    this.#driver.act('setTexture', { sampler: uniform, image, filter, wrap });
  }

  readonly #build = whenChanged<unknown>(() => {
    refill(this.element, [
      ...(this.#first ? [this.#first] : []),
      ...this.#samplers.map((sampler) => this.#picker(sampler)),
      ...this.#standIns.map((name) => this.#setter(name)),
    ]);
  });

  #setter(name: string): HTMLElement {
    const hold = () => this.#driver.act('holdInput', { name, held: true });
    const set = button(`Give ${name} one value, with a control`, hold, 'Set');
    return make('div', { class: 'sampler' }, make('code', {}, name), 'stand-in', set);
  }

  #picker(sampler: Sampler): HTMLElement {
    const { uniform, image } = sampler;
    const picker = make(
      'div',
      { class: 'sampler', 'data-sampler': uniform },
      sampler.live ? liveBadge(image) : this.#thumbnail(image),
      make('code', {}, uniform),
    );
    const names = new Set([
      ...liveImagesFor(sampler, this.#passes),
      ...Object.keys(this.#images),
      ...builtinsFor(sampler),
      ...(image ? [image] : []),
    ]);
    const images = menu(
      `Image of ${uniform}`,
      [
        ['', 'none'],
        ...[...names].map(
          (name) => [name, name === sampler.standIn ? `${name} (stand-in)` : name] as const,
        ),
        [CHOOSE, 'Choose a file…'],
      ],
      image,
      (name) => {
        if (name !== CHOOSE) return this.#choose(sampler, name);
        images.value = image;
        this.#askForImage(uniform);
      },
    );
    const option = (label: string, key: 'filter' | 'wrap', words: readonly string[]) =>
      menu(
        `${label} of ${uniform}`,
        words.map((word) => [word, word]),
        sampler[key],
        (word) => this.#bind({ ...sampler, [key]: word }),
      );
    picker.append(images, option('Filter', 'filter', FILTERS), option('Wrap', 'wrap', WRAPS));
    return picker;
  }

  #thumbnail(name: string): HTMLElement {
    const canvas = make('canvas', {
      width: THUMBNAIL_SIDE,
      height: THUMBNAIL_SIDE,
      'aria-hidden': 'true',
    });
    const file = Object.hasOwn(this.#images, name) ? this.#images[name] : undefined;
    const builtIn = !file && this.#driver.ask('builtinImage', { name });
    const source = builtIn
      ? new ImageData(new Uint8ClampedArray(builtIn.rgba), builtIn.width)
      : file;
    if (!source) return canvas;
    createImageBitmap(source, { imageOrientation: builtIn ? 'flipY' : undefined }).then(
      (bitmap) => {
        // Of a strip, the first square.
        const { width, height } = bitmap;
        const side = Math.min(width, height);
        const isStrip = Math.max(width, height) > 3 * side;
        const from = [0, 0, isStrip ? side : width, isStrip ? side : height] as const;
        canvas.getContext('2d')?.drawImage(bitmap, ...from, 0, 0, THUMBNAIL_SIDE, THUMBNAIL_SIDE);
        bitmap.close();
      },
      () => {}, // The figure says that the image is missing.
    );
    return canvas;
  }
}
