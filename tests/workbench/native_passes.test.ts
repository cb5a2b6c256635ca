import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test, type TestContext } from 'node:test';

import { pngOf } from '../browser/editing.ts';
import type { Hands } from './hands.ts';
import { COUNTER } from './passes.ts';
import { typeInto } from './typing.ts';
import { openWindow, PROGRAM, scratchFolder } from './window.ts';

function folderWith(t: TestContext, files: Record<string, string | Buffer>): string {
  const folder = scratchFolder(t);
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

async function goToFrame(hands: Hands, frame: number): Promise<void> {
  await typeInto(hands, 'frame number', `${frame}`);
  await hands.press('Enter');
}

test('a pass that the shader lacks, or a frame that cannot be, is a wrong call', (t) => {
  const path = join(folderWith(t, COUNTER), 'm.frag');
  const run = (...words: string[]) => spawnSync(PROGRAM, words, { encoding: 'utf8' });
  const { status, stderr } = run(path, '--pass', 'Buffer B');
  assert.equal(status, 2);
  assert.match(stderr, /only `Buffer A` and `Image`/);
  assert.equal(run(path, '--frame', '-1').status, 2);
  assert.equal(run('--frame', '1').status, 2);
});

test('it goes through passes and frames, and watches every pass’s files', async (t) => {
  const readsPhoto = `${COUNTER['count.frag']}#pragma fragscope channel 2 "a.png"\n`;
  const folder = folderWith(t, {
    ...COUNTER,
    'count.frag': readsPhoto.replace('0.0, 0.0', '0.0, texture(iChannel2, pixel).x'),
    'a.png': pngOf(1, 1, [9, 9, 9, 255]),
  });
  const { hands } = await openWindow(t, folder, ['m.frag', '--pass', 'Buffer A', '--frame', '20']);

  await t.test('the flags, the buttons and the scrubber', async () => {
    await hands.see('tab Buffer A', 'shown');
    await hands.seeNear('value 5', 21);
    const [, , width] = (await hands.see('picture')).box;
    await hands.see('frame', new RegExp(`^${width}×`));
    await hands.click('button ←');
    await hands.seeNear('value 5', 20);
    await hands.press('period');
    await hands.seeNear('value 5', 21);
    await hands.click('pass');
    await hands.click('item Image');
    await hands.seePicture('21 frames', (colorAt) => `${colorAt(30, 30)}` === '21,0,102');
    await hands.click(await hands.spotOf('scrub', 0.01));
    await hands.seePicture('one frame', (colorAt) => `${colorAt(30, 30)}` === '1,0,102');
  });

  await t.test('stepping keeps its place in another frame, and ends in another pass', async () => {
    await hands.click('tab Buffer A');
    await hands.click(await hands.spotOf('line 7', -0.05));
    await hands.seeNear('local count', 1);
    await goToFrame(hands, 9);
    await hands.seeNear('local count', 10);
    await hands.see('step', '7');
    await hands.click('tab Image');
    await hands.seeNo('step');
  });

  await t.test('a long way shows its progress, and can be stopped', async () => {
    await goToFrame(hands, 900000);
    await hands.see('seek', /frame \d\d/);
    await hands.click('button Stop##seeking');
    await hands.see('picture', 'drawn');
    const reached = Number((await hands.see('frame number')).text);
    assert.ok(reached < 900000);
    await hands.seeNear('value 5', reached + 1);
    await hands.click('button Restart');
    await hands.seeNear('value 5', 1);
    await goToFrame(hands, 9);
    await hands.seeNear('value 5', 10);
  });

  await t.test('an edit to Image keeps the history, and one to a buffer its texels', async () => {
    writeFileSync(join(folder, 'm.frag'), COUNTER['m.frag'].replace('0).x;', '0).x * 2.0;'));
    await hands.seeNear('value 5', 20);
    await hands.see('history', /back to frame 0,/);
    writeFileSync(join(folder, 'shared.glsl'), '#define STEP 3.0\n');
    await hands.seeNear('value 5', 24);
    await hands.see('history', /back to frame 9,/);
    await hands.click('button Run again');
    await hands.seeNear('value 5', 60);
  });

  await t.test('an error in another pass shows in its tab', async () => {
    writeFileSync(join(folder, 'count.frag'), COUNTER['count.frag'].replace('STEP', 'STOP'));
    await hands.see('diagnostic 5', /STOP/);
    await hands.see('tab Buffer A', 'shown');
    await hands.see('errors in Buffer A');
    await hands.click('tab Image');
    await hands.seeNo('diagnostic 5');
    writeFileSync(join(folder, 'count.frag'), COUNTER['count.frag']);
    await hands.seeNo('errors in Buffer A');
  });
});

test('the shader gets the keys while the picture has the focus, and the mouse', async (t) => {
  const { hands } = await openWindow(t, folderWith(t, COUNTER), ['m.frag', '--frame', '3']);
  await hands.seeNear('value 6', 0);
  await hands.device.key('a', 'down');
  await hands.seeNear('value 6', 1);
  await hands.press('period');
  await hands.seeNear('value 6', 2);
  await hands.press('period');
  await hands.seeNear('value 6', 3);
  await hands.device.key('a', 'up');
  await hands.seeNear('value 6', 2);

  await hands.click('tab Uniforms');
  await hands.see('keys', 'workbench');
  await hands.device.key('a', 'down');
  await hands.press('period');
  await hands.seeNear('value 5', 7);
  await hands.seeNear('value 6', 2);
  await hands.device.key('a', 'up');

  await hands.click('button Drag mouse');
  await hands.drag(await hands.spotOf('picture', 0.2), await hands.spotOf('picture', 0.8));
  await hands.seePicture('the mouse', (colorAt) => Math.abs((colorAt(30, 30)[1] ?? 0) - 204) < 2);

  await hands.click('given iChannel0');
  await hands.click('item keyboard');
  await hands.seeNear('value 5', 0);
  await hands.click('given iChannel0');
  await hands.click('item Buffer A');
  await hands.seeNear('value 5', 7);
  await hands.see('filter iChannel0', 'linear');
});

test('a NaN is followed to where it was born, and Back returns', async (t) => {
  // It is born in the column at 40, and moves a pixel to the right in each frame.
  const folder = folderWith(t, {
    ...COUNTER,
    'count.frag': `#pragma fragscope channel 0 "Buffer A" nearest
void mainImage(out vec4 color, in vec2 pixel) {
  float gap = pixel.x - 40.5;
  color = texelFetch(iChannel0, max(ivec2(pixel) - ivec2(1, 0), 0), 0) + 1.0;
  if (iFrame == 0)
    color = vec4(gap / gap);
}
`,
  });
  const { hands } = await openWindow(t, folder, ['m.frag', '--frame', '6']);
  const [left, top, , height] = (await hands.see('picture', 'drawn')).box;
  await hands.click([left + 46, top + height - 1 - 50]);
  await hands.see('pixel', '46, 50');
  await hands.press('F8');
  await hands.click('button Where was this NaN born?');
  await hands.see('highlight 6');
  await hands.see('tab Buffer A', 'shown');
  await hands.see('pixel', '40, 50');
  await hands.see('frame number', '0');
  await hands.click('button Back');
  await hands.see('tab Image', 'shown');
  await hands.see('pixel', '46, 50');
  await hands.see('frame number', '6');

  await hands.click([left + 90, top + height - 1 - 50]);
  await hands.click('tab Frames');
  await hands.see('plot frames', 'frame 0 to 6');
});
