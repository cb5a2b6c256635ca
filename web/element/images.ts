// Image files, decoded by the browser for the core.

import type { Bundle, Picture } from './bundle.ts';

export const MAX_IMAGE_SIDE = 8192;

/** Null for a file that is no image or too large a one; the figure reports it as missing. */
const decoded = new WeakMap<Blob, Picture | null>();

async function decode(file: Blob): Promise<Picture | null> {
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: 'none' });
  const { width, height } = bitmap;
  const context =
    Math.max(width, height) <= MAX_IMAGE_SIDE &&
    new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (context) context.drawImage(bitmap, 0, 0);
  bitmap.close();
  if (!context) return null;
  return {
    width,
    height,
    rgba: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer),
  };
}

/** Undefined if every image is decoded already, so that an edit of the text need not wait. */
export function decodeImages({ images }: Bundle): Promise<unknown> | undefined {
  const files = Object.values(images).filter((file) => !decoded.has(file));
  if (files.length === 0) return undefined;
  return Promise.all(
    files.map(async (file) => decoded.set(file, await decode(file).catch(() => null))),
  );
}

/** Call `decodeImages` first. */
export function withPictures(bundle: Bundle): Bundle<Picture> {
  const images = Object.entries(bundle.images).flatMap(([name, file]) => {
    const picture = decoded.get(file);
    return picture ? [[name, picture] as const] : [];
  });
  return { ...bundle, images: Object.fromEntries(images) };
}
