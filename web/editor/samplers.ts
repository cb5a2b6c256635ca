// A picker for each sampler that the shader reads.

import { FILTERS, type Sampler, WRAPS } from '../api/protocol.ts';
import { make, refill, whenChanged } from '../element/dom.ts';
import type { Driver } from '../element/pane.ts';
import { samplerFor, takesImage } from './image_binding.ts';
import { menu } from './menu.ts';

const BUILT_IN = ['noise', 'checker'];
/** No image can have this name. */
const CHOOSE = ';';
const THUMBNAIL_SIDE = 56;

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
  #images: Record<string, Blob> = {};

  constructor(driver: Driver, askForImage: (uniform: string) => void) {
    this.#driver = driver;
    this.#askForImage = askForImage;
  }

  get samplers(): Sampler[] {
    return this.#samplers;
  }

  show(samplers: Sampler[], images: Record<string, Blob>): void {
    if (samplers === this.#samplers && images === this.#images) return;
    this.#samplers = samplers;
    this.#images = images;
    this.#build([samplers, Object.entries(images).map(([name, image]) => [name, image.size])]);
  }

  /** Gives `image` to `uniform`, or to the likeliest sampler. Returns whether there was one. */
  offer(image: string, uniform?: string): boolean {
    const target = samplerFor(this.#samplers, this.#images, uniform);
    if (target) this.#bind({ ...target, image });
    return !!target;
  }

  #bind({ uniform, image, filter, wrap }: Sampler): void {
    this.#driver.act('setTexture', { sampler: uniform, image, filter, wrap });
  }

  readonly #build = whenChanged<unknown>(() => {
    refill(
      this.element,
      this.#samplers.map((sampler) => this.#picker(sampler)),
    );
  });

  #picker(sampler: Sampler): HTMLElement {
    const { uniform, image } = sampler;
    const picker = make(
      'div',
      { class: 'sampler', 'data-sampler': uniform },
      this.#thumbnail(image),
      make('code', {}, uniform),
    );
    if (!takesImage(sampler)) {
      picker.append(make('span', {}, `A ${sampler.type} takes no image, and reads (0, 0, 0, 1).`));
      return picker;
    }
    const names = new Set([...BUILT_IN, ...Object.keys(this.#images), ...(image ? [image] : [])]);
    const images = menu(
      `Image of ${uniform}`,
      [
        ['', 'none'],
        ...[...names].map((name) => [name, name] as const),
        [CHOOSE, 'Choose a file…'],
      ],
      image,
      (name) => {
        if (name !== CHOOSE) return this.#bind({ ...sampler, image: name });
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
    createImageBitmap(source).then(
      (bitmap) => {
        canvas.getContext('2d')?.drawImage(bitmap, 0, 0, THUMBNAIL_SIDE, THUMBNAIL_SIDE);
        bitmap.close();
      },
      () => {}, // The figure says that the image is missing.
    );
    return canvas;
  }
}
