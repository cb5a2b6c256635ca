import { PNG } from 'pngjs';

import type { Picture } from '../element/bundle.ts';

/** Without its alpha, since every drawn picture is opaque. */
export function encodePng(image: Picture): Buffer {
  const png = new PNG({ width: image.width, height: image.height });
  png.data.set(image.rgba);
  return PNG.sync.write(png, { colorType: 2 });
}
