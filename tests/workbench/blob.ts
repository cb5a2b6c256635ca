// Builds a circle, a box and their smooth union by hand, and checks them against their geometry.

import type { Hands, Spot } from './hands.ts';

/** The palette's circle and box, and its k of 0.3. */
function distances(x: number, y: number, center: Spot) {
  const circle = Math.hypot(x - center[0], y - center[1]) - 0.3;
  const clamp = (value: number, limit: number) => Math.max(-limit, Math.min(limit, value));
  const outside = Math.hypot(x - clamp(x, 0.3), y - clamp(y, 0.2));
  const box = outside || Math.max(Math.abs(x) - 0.3, Math.abs(y) - 0.2);
  const share = 0.5 + clamp((box - circle) / 0.6, 0.5);
  return { circle, box, blob: box + (circle - box) * share - 0.3 * share * (1 - share) };
}

async function addNode(hands: Hands, id: number, search: string, type: string): Promise<void> {
  await hands.click('button + Add node');
  await hands.see('search');
  await hands.device.type(search);
  await hands.see('search', search);
  await hands.click(`type ${type}`);
  await hands.see(`node ${id}`);
}

export async function wire(hands: Hands, from: number, input: string): Promise<void> {
  await hands.drag(await hands.spotOf(`output ${from}`), await hands.spotOf(`input ${input}`));
}

/** Starts from the list of lessons. `whileDragging` wraps the drag of the circle. Returns its centre. */
export async function buildBlob(
  hands: Hands,
  whileDragging = (drag: () => Promise<void>) => drag(),
): Promise<Spot> {
  await hands.click('button New graph');
  await addNode(hands, 1, 'circ', 'circle');
  await addNode(hands, 2, 'box', 'box');
  await addNode(hands, 3, 'smooth u', 'smoothUnion');
  const [from, to] = [await hands.spotOf('node 3', 0, 0), await hands.spotOf('canvas', 0.6, 0.3)];
  await hands.drag([from[0] + 40, from[1] + 10], [to[0] + 40, to[1] + 10]);
  await hands.until('the moved node', (report) => report['node 3']?.box[0] === to[0]);
  await wire(hands, 1, '3 a');
  await wire(hands, 2, '3 b');
  await hands.see('lit 3');

  const [left, top, width, height] = (await hands.see('picture', 'drawn')).box;
  const planeOf = (x: number, y: number): Spot => [
    (2 * x + 1 - width) / height,
    (2 * y + 1 - height) / height,
  ];
  const spotOf = (x: number, y: number): Spot => [left + x, top + height - 1 - y];
  // Just above the box, only the circle is under the pointer.
  const grip: Spot = [Math.floor(width / 2), Math.floor(height * 0.635)];
  const shift: Spot = [-Math.round(height / 5), Math.round(height / 8)];
  const center: Spot = [(2 * shift[0]) / height, (2 * shift[1]) / height];
  const released: Spot = [grip[0] + shift[0], grip[1] + shift[1]];
  await whileDragging(async () => {
    await hands.drag(spotOf(...grip), spotOf(...released));
    await hands.seeNear('node 1', distances(...planeOf(...released), center).circle);
  });

  const pointed: Spot = [Math.floor(width / 2 + height / 10), Math.floor(height * 0.45)];
  await hands.device.move(spotOf(...pointed));
  const expected = distances(...planeOf(...pointed), center);
  await hands.seeNear('node 1', expected.circle);
  await hands.seeNear('node 2', expected.box);
  await hands.seeNear('node 3', expected.blob);
  await hands.see('lit 2');
  await hands.seeNo('lit 1');
  await hands.see('thumbnail 1');

  await hands.seePicture('the blob', (colorAt) => {
    // The loupe covers the bottom right corner.
    for (let y = 110; y < height; y++) {
      for (let x = 0; x < width; x++) {
        if (Math.max(Math.abs(x - pointed[0]), Math.abs(y - pointed[1])) < 18) continue;
        const { blob } = distances(...planeOf(x, y), center);
        const grey = 255 * Math.max(0, Math.min(1, 0.5 - (blob * height) / 2));
        if (colorAt(x, y).some((channel) => Math.abs(channel - grey) > 6)) return false;
      }
    }
    return true;
  });
  return center;
}
