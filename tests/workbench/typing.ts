// Types numbers as people do, over the native window or the page alike.

import type { Hands } from './hands.ts';

/** A circle, 1, wired into a Round, 2, which is the output. */
export const ROUNDED_CIRCLE = JSON.stringify({
  version: 1,
  output: 2,
  nodes: [
    { id: 1, type: 'circle', params: { center: [0, 0], radius: 0.3 } },
    { id: 2, type: 'round', inputs: { a: 1 } },
  ],
});

export async function selectNode(hands: Hands, id: number, param: string): Promise<void> {
  await hands.click(await hands.spotOf(`node ${id}`, 0.5, 0.1));
  await hands.see(`param ${param}`);
}

/** Into the first of a mark's fields, which is left open. */
export async function typeInto(hands: Hands, mark: string, text: string): Promise<void> {
  await hands.seeNo('typing');
  await hands.device.key('Control', 'down');
  await hands.click(await hands.spotOf(mark, 0.1));
  await hands.device.key('Control', 'up');
  await hands.see('typing');
  await hands.device.type(text);
  await hands.see('typing', text);
}
