// Files that are named as Shadertoy names its media, which take the place of their stand-ins.

import { decodeImage } from '../element/images.ts';
import type { Ask } from '../element/pane.ts';
import { Refusal, type Work } from '../store/work.ts';

type Images = Work['images'];

const FACES = 6;

/** The faces in a row, as a cube map's file has them. */
async function stripOf(faces: Blob[], name: string): Promise<Blob> {
  const pictures = await Promise.all(faces.map(decodeImage));
  const side = typeof pictures[0] === 'object' ? pictures[0].width : 0;
  const canvas = new OffscreenCanvas(FACES * side, side);
  const context = canvas.getContext('2d');
  for (const [face, picture] of pictures.entries()) {
    if (typeof picture === 'string' || picture.width !== side || picture.height !== side)
      throw new Refusal(`The six faces of \`${name}\` must be squares of one size.`);
    context?.putImageData(new ImageData(new Uint8ClampedArray(picture.rgba), side), face * side, 0);
  }
  return canvas.convertToBlob();
}

/** With the six files of each cube map made into one. Throws a Refusal if some are lacking. */
export async function joinCubeFaces(ask: Ask, arrivals: Images): Promise<Images> {
  const images: Images = {};
  const cubes = new Map<string, { name: string; faces: (Blob | undefined)[] }>();
  for (const [name, image] of Object.entries(arrivals)) {
    const stock = ask('stockFile', { name });
    if (stock?.face === undefined) {
      images[name] = image;
      continue;
    }
    const cube = cubes.get(stock.standIn) ?? { name: name.replace(/(_\d)?\.\w+$/, ''), faces: [] };
    cube.faces[stock.face] = image;
    cubes.set(stock.standIn, cube);
  }
  for (const { name, faces } of cubes.values()) {
    const given = faces.filter((face) => face !== undefined);
    if (given.length < FACES) {
      throw new Refusal(
        `\`${name}\` is a cube map. Drop its six files together: that one, and those that end in \`_1\` to \`_5\`.`,
      );
    }
    images[`${name}.png`] = await stripOf(given, name);
  }
  return images;
}
