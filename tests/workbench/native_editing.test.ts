import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { ROUNDED_CIRCLE, selectNode, typeInto } from './typing.ts';
import { openWindow, scratchFolder } from './window.ts';

test('typed parameters are steps of their own, and the graph is saved and renamed', async (t) => {
  const folder = scratchFolder(t);
  writeFileSync(join(folder, 'g.json'), ROUNDED_CIRCLE);
  const { hands } = await openWindow(t, folder, ['g.json']);
  await selectNode(hands, 1, 'radius');

  await typeInto(hands, 'param center', '0,25');
  await hands.press('Tab');
  await hands.see('typing', '0.000');
  await hands.device.type('0,00001');
  await hands.see('typing', '0,00001');
  await hands.press('Enter');
  await typeInto(hands, 'param radius', '1e40');
  await hands.press('Enter');
  await hands.see('status', /"1e40" is not a number/);
  await hands.see('param radius', '0.3');

  await typeInto(hands, 'param radius', '0,45');
  await hands.press('Control+s');
  await hands.see('status', 'Wrote g.json');
  const { params } = JSON.parse(readFileSync(join(folder, 'g.json'), 'utf8')).nodes[0];
  assert.deepEqual(params, { center: [0.25, 0.00001], radius: 0.45 });
  await hands.press('Escape');
  await hands.see('param radius', '0.3');
  await hands.seeNo('typing');

  await hands.press('Control+z');
  await hands.press('Control+z');
  await hands.see('param center', '0');
  await hands.press('Control+y');
  await hands.see('param center', '0.25');
  await hands.press('BackSpace');
  await hands.seeNo('node 1');

  await hands.click('menu File');
  await hands.click('item Rename graph…');
  await hands.see('path');
  await hands.press('Control+a');
  await hands.device.type('disc.json');
  await hands.see('path', 'disc.json');
  await hands.press('Enter');
  await hands.see('name', 'disc.json');
  assert.deepEqual(readdirSync(folder), ['disc.json']);
});

test('uniforms, colours and the clock take a decimal comma, and no more than a float', async (t) => {
  const folder = scratchFolder(t);
  writeFileSync(
    join(folder, 'a.frag'),
    `uniform float gain; // @range 0 4 @default 1
    uniform vec3 tint; // @color
    void mainImage(out vec4 c, in vec2 p) {
      float shown = gain + 10.0 * tint.r + 100.0 * iTime;
      c = vec4(shown);
    }`,
  );
  const { hands } = await openWindow(t, folder, ['a.frag']);
  for (const [mark, text] of [
    ['time', '1,5'],
    ['uniform gain', '0,45'],
    ['uniform tint', '0,2'],
    ['time', 'nan'],
    ['uniform gain', '1e40'],
  ] as const) {
    await typeInto(hands, mark, text);
    await hands.press('Enter');
  }
  await hands.see('status', /"1e40" is not a number/);
  await hands.seeNear('value 4', 152.45);
});
