// The small picture by which a draft is told from the others.

import { make } from '../../element/dom.ts';
import { bytesOfBase64 } from '../../store/packing.ts';

/** About 3 KB each, of the 5 MB that browsers give to all drafts together. */
export const THUMBNAIL = { width: 128, height: 80 };
const QUALITY = 0.7;

/** The middle of a picture, as a JPEG in Base64. */
export function thumbnailOf(picture: HTMLCanvasElement): string {
  const canvas = make('canvas', THUMBNAIL);
  const scale = Math.max(canvas.width / picture.width, canvas.height / picture.height);
  const [width, height] = [scale * picture.width, scale * picture.height];
  const [left, top] = [(canvas.width - width) / 2, (canvas.height - height) / 2];
  canvas.getContext('2d')?.drawImage(picture, left, top, width, height);
  return canvas.toDataURL('image/jpeg', QUALITY).replace(/^.*,/, '');
}

/** A canvas, since a page's security policy may refuse a `data:` image. It is blank for no image. */
export function showThumbnail(thumbnail: string): HTMLCanvasElement {
  const canvas = make('canvas', { ...THUMBNAIL, class: 'thumbnail', 'aria-hidden': 'true' });
  const draw = async () => {
    const bitmap = await createImageBitmap(new Blob([bytesOfBase64(thumbnail)]));
    canvas.getContext('2d')?.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
    bitmap.close();
  };
  draw().catch(() => {});
  return canvas;
}
