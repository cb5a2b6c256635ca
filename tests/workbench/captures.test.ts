import { join } from 'node:path';
import { test } from 'node:test';

import { openWindow, ROOT } from './window.ts';

test('it opens a capture on its draw, and goes to the others', async (t) => {
  const { hands } = await openWindow(t, join(ROOT, 'tests/samples'), ['capture_v1.fragscope.json']);
  await hands.see('page', /matches the page's \(0\.251, 0, 0\.7529, 1\)/);
  await hands.see('draw 5', /^2 × 2 triangles/);
  await hands.click('draw 3');
  await hands.see('page', /the depth test hid the draw/);
  await hands.see('value 11', /0\.000 +1\.000 +0\.000 +1\.000/);
});
