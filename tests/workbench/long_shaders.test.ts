import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test, type TestContext } from 'node:test';

import { openWindow, scratchFolder } from './window.ts';

const SHADER = `#version 300 es
precision highp float;
out vec4 color;
float twice(float v) {
  return v * 2.0;
}
void main() {
  float x = gl_FragCoord.x;
  float near = twice(x);
  float far = twice(x + 1000.0);
  float shade = 0.0;
  if (x > 100.0) shade = far;
  else shade = near;
  color = vec4(shade / 4000.0);
}
`;

async function openAtColumn50(t: TestContext) {
  const folder = scratchFolder(t);
  writeFileSync(join(folder, 'a.frag'), SHADER);
  const { hands } = await openWindow(t, folder, ['a.frag']);
  const [left, top] = (await hands.see('picture')).box;
  const pin = async (x: number) => {
    await hands.click([left + x, top + 150]);
    await hands.see('pixel', new RegExp(`^${x},`));
  };
  await pin(50);
  return { hands, pin };
}

test('a value is followed into the call that made it, and back', async (t) => {
  const { hands, pin } = await openAtColumn50(t);
  await pin(150);
  await hands.click('line 10');
  await hands.click('tab Follow');
  await hands.see('item 0', /twice/);
  await hands.click('item 0');
  await hands.seeNear('value 5', 2301);
  await hands.click('button Back');
  await hands.see('chosen', 'far');
});

test('two pixels are set side by side, up to the branch where they part', async (t) => {
  const { hands, pin } = await openAtColumn50(t);
  await hands.click('tab Compare');
  await hands.see('answer title');
  await hands.see('value 9', /101/);
  await pin(150);
  await hands.see('item 0', /^First branch at line 12/);
  await hands.see('value 9', /\|\s*101/);
});

test('a watch has a value and a thumbnail, and a bad one an error', async (t) => {
  const { hands } = await openAtColumn50(t);
  await hands.click('line 9');
  await hands.click('tab Watches');
  const watch = async (expression: string) => {
    await hands.click('watch expression new');
    await hands.press('Control+a');
    await hands.device.type(expression);
    await hands.see('watch expression new', expression);
    await hands.press('Enter');
  };
  await watch('near - x');
  await hands.seeNear('watch value 0', 50.5);
  await hands.see('watch picture 0', 'drawn');
  await watch('nowhere');
  await hands.see('watch value 1', /'nowhere'/);
});
