import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { openWindow, scratchFolder } from './window.ts';

const SHADER = `#version 300 es
precision mediump float;
uniform float late; // @default 3000.5
uniform sampler2D image; // @texture checker
out vec4 color;
void main() {
  float phase = fract(late);
  vec4 texel = textureLod(image, vec2(0.25, 0.5), 6.25);
  color = vec4(phase, texel.gb, 1.0);
}
`;

test('it offers 16 bits for a half-precision hazard, and shows the texels of a read', async (t) => {
  const folder = scratchFolder(t);
  writeFileSync(join(folder, 'a.frag'), SHADER);
  const { hands } = await openWindow(t, folder, ['a.frag']);
  await hands.seeNear('value 7', 0.5);
  await hands.click('tab Hazards');
  await hands.click('button Show in 16 bits');
  await hands.seeNear('value 7', 0);
  await hands.click('button Back to 32 bits');
  await hands.seeNear('value 7', 0.5);

  await hands.click('line 8');
  await hands.click('tab Value');
  await hands.click('button Texels');
  // Three quarters go to level 6, where the place is the corner of four texels.
  await hands.see('texel 1, 2', '18.8%');
});
