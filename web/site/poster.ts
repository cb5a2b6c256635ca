// The picture that stands for a figure, with its marks if it has any.

import { drawingMarkup } from '../diagram/markup.ts';
import type { OpenShader } from '../node/shader.ts';
import { encodeWebp } from '../node/webp.ts';
import { tag } from './html.ts';
import type { Output } from './output.ts';
import type { Picture } from './site.ts';

/** `key` names all that the picture depends on. */
export async function addPoster(output: Output, shader: OpenShader, key: string): Promise<Picture> {
  const { width, height } = shader.frameSize;
  const isCoarse = shader.placement.size[0] > width;
  const webp = () =>
    encodeWebp(shader.render(shader.imageSize.width, shader.imageSize.height), isCoarse);
  const marks = shader.drawMarks();
  const path = `assets/posters/${key}.${marks.marks.length > 0 ? 'svg' : 'webp'}`;
  // One file, which keeps the marks sharp at any size and serves wherever an image does.
  const svg = async () => {
    const [[x, y], [across, down]] = [shader.placement.origin, shader.placement.size];
    const picture = tag('image', {
      ...{ x, y, width: across, height: down },
      href: `data:image/webp;base64,${(await webp()).toString('base64')}`,
      ...(isCoarse && { style: 'image-rendering:pixelated' }),
    });
    const [left, top] = [Math.max(x, 0), Math.max(y, 0)];
    const viewBox = `${left} ${top} ${marks.size[0] - 2 * left} ${marks.size[1] - 2 * top}`;
    const own = { xmlns: 'http://www.w3.org/2000/svg', width, height, viewBox };
    return Buffer.from(tag('svg', own, picture, drawingMarkup(tag, marks, 'picture')).text);
  };
  const { length: bytes } = await output.addCached(path, marks.marks.length > 0 ? svg : webp);
  return { path, width, height, isCoarse, bytes };
}
