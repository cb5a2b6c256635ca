import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import type { Page } from 'playwright-core';

import { draftTexts, linkOf } from '../browser/editing.ts';
import {
  eventually,
  frames,
  onlyChromium,
  PHONE,
  serve,
  touchDrag,
  useBrowser,
} from '../browser/harness.ts';
import { wire } from './blob.ts';
import type { Report, Spot } from './hands.ts';
import { handsOn } from './page_hands.ts';
import { ROUNDED_CIRCLE, selectNode, typeInto } from './typing.ts';

const server = await serve();
after(() => server.close());
const openPage = useBrowser();
const GRAPH = `workbench/${linkOf('', { main: 'graph.json', files: { 'graph.json': ROUNDED_CIRCLE }, state: {} })}`;

test('a typed parameter is saved however it is left, and keys outlive a button', async (t) => {
  const page = await openPage(t, { viewport: { width: 900, height: 600 } });
  await page.goto(server.url + GRAPH);
  const hands = await handsOn(page);
  const saved = async () => JSON.parse((await draftTexts(page))[0] ?? '{}').nodes?.[0].params;
  await selectNode(hands, 1, 'radius');

  await typeInto(hands, 'param center', '0,25');
  await hands.press('Tab');
  await eventually(saved, { center: [0.25, 0], radius: 0.3 });
  await hands.see('typing', '0.000');
  await hands.press('Escape');
  await typeInto(hands, 'param radius', '0.4');
  await hands.click('tab Quad');
  await eventually(saved, { center: [0.25, 0], radius: 0.4 });
  await hands.click('tab Node');
  await typeInto(hands, 'param radius', '0.5');
  await page.keyboard.type('5');
  await page.click('#save');
  await eventually(saved, { center: [0.25, 0], radius: 0.55 });

  await hands.press('Backspace');
  await hands.seeNo('node 1');
  await page.click('#export');
  await hands.see('problem', /missing its input/);
  await hands.press('Control+z');
  await hands.see('node 1');
  await hands.seeNo('problem');
  await hands.press('Control+z');
  await eventually(saved, { center: [0.25, 0], radius: 0.4 });
  await hands.press('Control+y');
  await eventually(saved, { center: [0.25, 0], radius: 0.55 });

  const [x, y] = await hands.spotOf('input 2 a');
  await hands.drag([x, y], [x - 20, y + 90]);
  await hands.see('fault');
  await page.click('#playground');
  await hands.see('problem', /missing its input/);
  await wire(hands, 2, '2 a');
  await hands.see('fault', /cycle/);
  await wire(hands, 1, '2 a');
  await hands.seeNo('fault');
  await hands.seeNo('problem');
});

test('a graph is edited with only a keyboard', async (t) => {
  const page = await openPage(t, { viewport: { width: 900, height: 600 } });
  await page.goto(server.url + GRAPH);
  const hands = await handsOn(page);
  const saved = async () => JSON.parse((await draftTexts(page))[0] ?? '{}');
  const inputsOf = async (id: number) =>
    (await saved()).nodes?.find((node) => node.id === id)?.inputs ?? {};
  await hands.see('node 1');

  await hands.press('n');
  await hands.see('param center');
  await hands.press('p');
  await hands.see('typing');
  await hands.device.type('0.25');
  await hands.press('Enter');
  await eventually(async () => (await saved()).nodes?.[0].params.center, [0.25, 0]);
  await hands.seeNo('typing');

  await hands.press('w');
  await hands.see('loose wire');
  await hands.press('a');
  await hands.see('search');
  await hands.device.type('subtract');
  await hands.press('Enter');
  await eventually(() => inputsOf(3), { a: 1 });
  await hands.seeNo('loose wire');
  await hands.press('o');
  await hands.see('fault', /missing its input/);

  await hands.press('w');
  await hands.see('loose wire');
  await hands.press('Escape');
  await hands.seeNo('loose wire');
  await hands.press('1');
  await eventually(() => inputsOf(3), {});
  const goTo = async (key: string, isThere: (report: Report) => unknown) => {
    for (let presses = 0; !isThere(await hands.device.report()); presses++) {
      assert.ok(presses < 3, `${key} went round all three nodes`);
      await hands.press(key);
      await frames(page, 6);
    }
  };
  await goTo('n', (report) => report['param center']);
  await hands.press('w');
  await hands.see('loose wire');
  // Of the three, only Subtract has no radius.
  await goTo('Shift+N', (report) => !report['param radius']);
  await hands.press('2');
  await eventually(() => inputsOf(3), { b: 1 });
  assert.equal((await saved()).output, 3);
});

test("on a narrow page, the way back from a node's field is in reach", async (t) => {
  const page = await openPage(t, { viewport: { width: 360, height: 740 } });
  await page.goto(`${server.url}workbench/#lesson=graphs/smooth_union.json`);
  const hands = await handsOn(page);
  await hands.see('node 1');
  await hands.press('Shift+N');
  await hands.see('chosen', 'smoothUnion1Dist');
  await frames(page, 6);
  const [left, , width] = (await hands.see('button ×')).box;
  assert.ok(left + width <= 360);
  await hands.click('button ×');
  await hands.seeNo('chosen');
});

const scrolled = (page: Page) => page.evaluate(() => scrollY);

test('in a page it leaves the wheel and a swipe to that page', onlyChromium('touch'), async (t) => {
  server.files.set(
    'around.html',
    `<!doctype html><meta name="viewport" content="width=device-width"><body style="margin: 0; height: 9000px">
    <iframe src="${GRAPH}" style="width: 100%; height: 760px; border: 0"></iframe>`,
  );
  const page = await openPage(t, { ...PHONE, deviceScaleFactor: 1 });
  await page.goto(`${server.url}around.html`);
  const hands = await handsOn(page, page.frames()[1]);
  const top = (await page.frames()[1]?.locator('#screen').boundingBox())?.y ?? NaN;
  const onPage = async (name: string): Promise<Spot> => {
    const [x, y] = await hands.spotOf(name);
    return [x, y + top];
  };
  const [x, y] = await onPage('node 1');

  await page.touchscreen.tap(x, y);
  await hands.see('chosen', 'circle1Dist');
  await touchDrag(page, [
    [x, y],
    [x + 30, y + 4],
  ]);
  await hands.until('the moved node', (report) => (report['node 1']?.box[0] ?? 0) + 66 > x + 20);
  const before = (await hands.see('node 1')).box;

  await page.mouse.move(x, y);
  await page.mouse.wheel(0, 40);
  await eventually(() => scrolled(page), 40);
  // Sent at once, so that a busy machine cannot turn the swipe into a hold.
  const devtools = await page.context().newCDPSession(page);
  await Promise.all(
    [40, 70, 100, 130, 160].map((up, step) =>
      devtools.send('Input.dispatchTouchEvent', {
        type: step ? 'touchMove' : 'touchStart',
        touchPoints: [{ x: x + 30, y: y - up }],
      }),
    ),
  );
  await eventually(async () => (await scrolled(page)) > 80, true);
  await devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await frames(page, 4);
  assert.deepEqual((await hands.see('node 1')).box, before);
});
