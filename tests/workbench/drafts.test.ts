// What the workbench's page keeps, and what passes between it and the playground.

import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { after, test } from 'node:test';
import type { Page } from 'playwright-core';

import { drop, linkOf, pngOf, press, settled, valueOf, visit } from '../browser/editing.ts';
import { eventually, serve, useBrowser } from '../browser/harness.ts';
import { statusOf, storedDrafts } from '../browser/stored.ts';
import { handsOn } from './page_hands.ts';
import { COUNTER } from './passes.ts';
import { selectNode, typeInto } from './typing.ts';

const server = await serve();
after(server.close);
const open = useBrowser();
const WINDOW = { viewport: { width: 900, height: 600 }, reducedMotion: 'reduce' } as const;
const WORKBENCH = `${server.url}workbench/`;

const hashOf = (page: Page) => page.evaluate(() => location.hash);
const titles = async (page: Page) => (await storedDrafts(page)).map(({ title }) => title);

async function crossTo(page: Page, tool: 'playground' | 'workbench'): Promise<void> {
  await page.click(`#${tool}`);
  await page.waitForURL(new RegExp(`/${tool}/`));
  if (tool === 'playground') await settled(page);
}

test('a lesson has an address, and a graph has a name and a true status', async (t) => {
  const page = await open(t, WINDOW);
  await page.goto(WORKBENCH);
  let hands = await handsOn(page);

  await t.test('reload, Back and Forward', async () => {
    await hands.click('lesson circle.frag');
    await eventually(() => hashOf(page), '#lesson=circle.frag');
    await page.reload();
    hands = await handsOn(page);
    await hands.see('name', 'circle.frag');
    await page.goBack();
    await hands.see('button New graph');
    await page.goForward();
    await hands.see('name', 'circle.frag');
  });
  await t.test('a new name is kept, and names the download', async () => {
    await page.goto(`${WORKBENCH}#lesson=graphs/gear.json`);
    await page.locator('#title').fill('Cog');
    assert.equal(await statusOf(page), 'Saved in this browser');
    const [download] = await Promise.all([page.waitForEvent('download'), page.click('#save')]);
    assert.equal(download.suggestedFilename(), 'Cog.json');
    await eventually(async () => !!(await storedDrafts(page))[0]?.thumbnail, true);
  });
  await t.test('deleting the open draft says so, and Undo brings it back', async () => {
    await press(page, 'Open');
    await press(page, 'Delete');
    assert.match(await statusOf(page), /^Deleted/);
    await press(page, 'Undo');
    assert.equal(await statusOf(page), 'Saved in this browser');
    await page.keyboard.press('Escape');
  });
  await t.test('its code, unedited, comes back from the playground as the graph', async () => {
    const address = page.url();
    await crossTo(page, 'playground');
    await crossTo(page, 'workbench');
    hands = await handsOn(page);
    await hands.see('node 9');
    assert.equal(page.url(), address);
    assert.equal(await page.locator('#title').inputValue(), 'Cog');
  });
  await t.test('an edit in a stale tab is a copy, and says so', async () => {
    const other = await page.context().newPage();
    await other.goto(page.url());
    await other.locator('#title').fill('Wheel');
    await other.close();
    await eventually(() => statusOf(page), 'Changed in another tab');
    await page.locator('#title').fill('Wheel');
    assert.match(await statusOf(page), /^Saved as a copy/);
    assert.deepEqual(await titles(page), ['Wheel', 'Wheel (copy)']);
  });
});

test('a draft with a large image goes to the workbench, and comes back to itself', async (t) => {
  const page = await open(t, WINDOW);
  const files = {
    'a.frag': `#include "k.glsl"
void mainImage(out vec4 color, in vec2 pixel) {
  float level = K * float(textureSize(iChannel0, 0).x);
  color = vec4(level);
}`,
    'k.glsl': '#define K 1.0',
  };
  await visit(page, `${server.url}playground/${linkOf('', { files, state: {} })}`);
  await drop(page, 'body', { 'large.png': pngOf(600, 600, randomBytes(4 * 600 * 600)) });
  await eventually(() => valueOf(page, 'level'), [600]);
  const address = page.url();

  await crossTo(page, 'workbench');
  assert.ok(page.url().length < 200);
  await (await handsOn(page)).seeNear('value 3', 600);
  await drop(page, 'body', { 'k.glsl': '#define K 0.5' });
  await (await handsOn(page)).seeNear('value 3', 300);
  await drop(page, 'body', { 'large.png': pngOf(8, 1, randomBytes(4 * 8)) });
  await (await handsOn(page)).seeNear('value 3', 4);
  await press(page, 'Undo update');
  await (await handsOn(page)).seeNear('value 3', 300);
  await drop(page, 'body', { 'other.png': pngOf(8, 1, randomBytes(4 * 8)) });
  await (await handsOn(page)).see('problem', /does not read `other.png`/);

  await crossTo(page, 'playground');
  await eventually(() => valueOf(page, 'level'), [300]);
  assert.equal(page.url(), address);
  assert.equal(await statusOf(page), 'Saved');
  const drafts = await storedDrafts(page);
  assert.deepEqual(
    drafts.map((draft) => [draft.files['k.glsl'], Object.keys(draft.images), draft.state.size]),
    [['#define K 0.5', ['large.png'], undefined]],
  );

  await crossTo(page, 'workbench');
  await (await handsOn(page)).seeNear('value 3', 300);
  await drop(page, 'body', { 'large.png': pngOf(8, 1, randomBytes(4 * 8)) });
  await (await handsOn(page)).seeNear('value 3', 4);
  await crossTo(page, 'playground');
  await eventually(() => valueOf(page, 'level'), [4]);
  assert.equal(page.url(), address);
});

test('a value that is set in the workbench is in the draft at once, whichever way one leaves', async (t) => {
  const page = await open(t, WINDOW);
  const source = `uniform float gain; // @default 1 @range 0 9
void mainImage(out vec4 color, in vec2 pixel) {
  float level = gain;
  color = vec4(level);
}`;
  await visit(page, `${server.url}playground/${linkOf(source, { state: {} })}`);
  await page.locator('#title').fill('Mine');
  const stored = async () =>
    (await storedDrafts(page)).map(({ title, state }) => [title, state.uniforms, state.size]);
  const setInWorkbench = async (gain: number) => {
    const hands = await handsOn(page);
    await typeInto(hands, 'uniform gain', `${gain}`);
    await hands.press('Enter');
    await eventually(stored, [['Mine', `gain=${gain}`, undefined]]);
    assert.equal(await statusOf(page), 'Saved in this browser');
  };

  await crossTo(page, 'workbench');
  await setInWorkbench(3);
  await page.reload();
  await (await handsOn(page)).seeNear('value 3', 3);
  await page.goBack();
  await settled(page);
  await eventually(() => valueOf(page, 'level'), [3]);

  await crossTo(page, 'workbench');
  await crossTo(page, 'playground');
  await page.getByRole('slider', { name: 'gain' }).fill('5');
  await page.goBack();
  await (await handsOn(page)).seeNear('value 3', 5);
  await setInWorkbench(7);

  const hands = await handsOn(page);
  await hands.click('menu View');
  await hands.click('item Reset');
  await hands.seeNear('value 3', 1);
  await crossTo(page, 'playground');
  await press(page, 'Undo Reset');
  await eventually(() => valueOf(page, 'level'), [7]);
  await eventually(stored, [['Mine', 'gain=7', undefined]]);
});

test('a draft keeps its passes, and the keys that were pressed in the workbench', async (t) => {
  const page = await open(t, WINDOW);
  const state = { size: '64 64', frame: '3', paused: '' };
  await visit(
    page,
    `${server.url}playground/${linkOf('', { main: 'm.frag', files: COUNTER, state })}`,
  );
  await page.locator('#title').fill('Counter');
  await crossTo(page, 'workbench');
  const hands = await handsOn(page);
  await hands.seeNear('value 5', 4);
  await hands.seePicture('4 frames', (colorAt) => `${colorAt(20, 20)}` === '4,0,102');
  await hands.device.key('a', 'down');
  await hands.seeNear('value 6', 1);
  await hands.press('.');
  await hands.seeNear('value 6', 2);
  await hands.press('.');
  await hands.seeNear('value 6', 3);
  await hands.device.key('a', 'up');
  await eventually(
    async () =>
      (await storedDrafts(page)).map(({ files, state }) => [
        files,
        /3 press A; 5 release A/.test(state.input ?? ''),
      ]),
    [[COUNTER, true]],
  );
  await page.reload();
  await (await handsOn(page)).seeNear('value 6', 2);
  await crossTo(page, 'playground');
  await eventually(() => valueOf(page, 'held'), [2]);
});

test('a draft’s animated value crosses with its moment', async (t) => {
  const page = await open(t, WINDOW);
  const source = `uniform float gain; // @default 0 @range 0 1000 @animate 1
void mainImage(out vec4 color, in vec2 pixel) {
  float lag = gain - iTime;
  color = vec4(lag);
}`;
  await visit(page, `${server.url}playground/${linkOf(source, { state: {} })}`);
  await page.locator('#title').fill('Mine');
  await page.locator('frag-scope').evaluate((figure) => (figure.playing = true));
  await page.waitForFunction(() => Number(document.querySelector('frag-scope')?.state.time) > 0.5);
  await crossTo(page, 'workbench');
  await (await handsOn(page)).seeNear('value 3', 0);
});

test('in an essay, the reader’s graph comes back, and so can the original', async (t) => {
  server.files.set(
    'essay.html',
    '<iframe src="workbench/#lesson=graphs/smooth_union.json" width="860" height="560"></iframe>',
  );
  const page = await open(t, WINDOW);
  const frame = page.frameLocator('iframe');
  const reloadAndSee = async (k: number) => {
    await page.goto(`${server.url}essay.html`);
    const hands = await handsOn(page, page.frames()[1]);
    await selectNode(hands, 3, 'k');
    await hands.seeNear('param k', k);
    return hands;
  };

  let hands = await reloadAndSee(0.3);
  await typeInto(hands, 'param k', '0.1');
  await hands.press('Enter');
  await frame.getByText('Saved in this browser').waitFor();
  await reloadAndSee(0.1);
  await frame.getByRole('button', { name: 'Original' }).click();
  await reloadAndSee(0.3);
  await frame.getByRole('button', { name: 'Yours' }).click();
  await frame.getByText('Saved in this browser').waitFor();
  hands = await reloadAndSee(0.1);
  assert.deepEqual(await titles(page), ['smooth_union']);

  await hands.click('menu File');
  await hands.click('item New graph');
  await frame.getByRole('button', { name: 'Original' }).click();
  await selectNode(hands, 3, 'k');
  await typeInto(hands, 'param k', '0.2');
  await hands.press('Enter');
  await eventually(() => frame.locator('#title').inputValue(), 'smooth_union (copy)');
  await frame.getByRole('button', { name: 'Original' }).click();
  await frame.getByRole('button', { name: 'Yours' }).click();
  await frame.getByText('smooth_union', { exact: true }).click();
  await frame.getByText('Saved in this browser').waitFor();
  await reloadAndSee(0.1);
});
