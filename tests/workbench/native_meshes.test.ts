import { join } from 'node:path';
import { test } from 'node:test';

import { openWindow, ROOT } from './window.ts';

test('it outlines a mesh’s triangle, and steps through each corner’s run', async (t) => {
  const folder = join(ROOT, 'tests/browser/shaders');
  const { hands } = await openWindow(t, folder, ['bulge.frag']);
  await hands.see('picture', 'drawn');
  await hands.click(await hands.spotOf('picture', 0.55, 0.4));
  await hands.see('winner', /^Triangle \d+/);
  await hands.seeNo('corner marks');

  await hands.click('tab bulge.vert');
  await hands.see('corner marks', /^1 · \d+%\n2 · \d+%\n3 · \d+%$/);
  const vertices = /vertices \d+, \d+, (\d+)/.exec((await hands.see('winner')).text);
  await hands.click('corner 3');
  await hands.see('vertex', `vertex ${vertices?.[1]}`);
  await hands.see('value 7', /stand-in/);

  await hands.click('stand-in wear');
  await hands.see('uniform wear');
  await hands.click('button Unset wear');
  await hands.see('stand-in wear');

  await hands.click(await hands.spotOf('line 12', -0.05));
  await hands.see('local moved');
});
