import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';

import type { FragScope } from '../../web/element/element.ts';
import { eventually, frames, ROOT, serve, useBrowser } from '../browser/harness.ts';
import { buildBlob } from './blob.ts';
import { handsOn } from './page_hands.ts';

const SITE = join(ROOT, 'build/site');
const server = await serve(SITE);
after(() => server.close());
const openPage = useBrowser();
const WINDOW = { viewport: { width: 1100, height: 760 } };

function countLinkedPrograms(): void {
  const counter = Object.assign(window, { linked: 0 });
  const { linkProgram } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.linkProgram = function (program) {
    counter.linked++;
    linkProgram.call(this, program);
  };
}

test('a graph built with the mouse is kept, shared, and runs in the playground', async (t) => {
  const page = await openPage(t, WINDOW);
  await page.addInitScript(countLinkedPrograms);
  await page.goto(`${server.url}workbench/`);
  let hands = await handsOn(page);
  const compilesNothing = async (action: () => Promise<void>) => {
    await hands.see('gpu', "GPU's values");
    const before = await page.evaluate('linked');
    await action();
    await hands.see('picture', 'drawn');
    assert.equal(await page.evaluate('linked'), before);
  };
  await buildBlob(hands, compilesNothing);
  await compilesNothing(async () => {
    await hands.click('button Undo');
    await frames(page, 6);
    await hands.click('button Undo');
    await hands.seeNo('lit 3');
    await hands.click('button Redo');
    await hands.see('lit 3');
  });

  const [left, top] = (await hands.see('picture')).box;
  await hands.click([left + 120, top + 150]);
  await hands.see('pixel', /^120, /);
  const pixel = (await hands.see('pixel')).text;
  const value = parseFloat((await hands.see('node 3')).text);
  await page.click('#share');
  await page.locator('#link').waitFor();
  const link = await page.inputValue('#link');
  await page.keyboard.press('Escape');
  const draft = page.url();
  assert.match(draft, /#draft=/);

  await page.click('#playground');
  const figure = page.locator('frag-scope');
  const read = () =>
    figure.evaluate(async (scope: FragScope) => {
      await customElements.whenDefined('frag-scope');
      await scope.ready;
      const there = scope.read('smoothUnion1Dist')?.value[0];
      return [`${scope.pixel?.x}, ${scope.pixel?.y}`, Number(there).toFixed(3)];
    });
  await eventually(read, [pixel, value.toFixed(3)]);
  await page.click('#workbench');
  await page.waitForURL(/workbench/);
  hands = await handsOn(page);
  await hands.see('pixel', pixel);
  await hands.until('the same value', (report) =>
    Object.entries(report).some(
      ([name, mark]) => name.startsWith('value') && parseFloat(mark?.text ?? '') === value,
    ),
  );

  await page.goto(link);
  await hands.seeNear('node 3', value);
  await page.goto(`${server.url}workbench/#lesson=circle.frag`);
  await hands.seeNo('node 3');
  await page.goto(draft);
  await hands.see('input 3 b');

  const newer = {
    name: 'g.json',
    mimeType: 'application/json',
    buffer: Buffer.from('{"version": 2}'),
  };
  await page.setInputFiles('#files', newer);
  await hands.see('problem', /newer/);
  await hands.see('node 3');
});

test('it opens a shader that the playground downloaded, with its state', async (t) => {
  const page = await openPage(t, WINDOW);
  await page.goto(`${server.url}workbench/#lesson=circle.frag`);
  const hands = await handsOn(page);
  await page.setInputFiles('#files', join(ROOT, 'tests/samples/shader_v1.fragscope.json'));
  await hands.see('chosen', 'level');
  await hands.seeNear('value 12', 0.5 * 4 * 1.5 + 7 + 2);
});

test('it opens a capture, and goes to another of its draws', async (t) => {
  const page = await openPage(t, WINDOW);
  await page.goto(`${server.url}workbench/#lesson=circle.frag`);
  const hands = await handsOn(page);
  await page.setInputFiles('#files', join(ROOT, 'tests/samples/capture_v1.fragscope.json'));
  await hands.see('page', /matches the page's \(0\.251, 0, 0\.7529, 1\)/);
  await hands.click('draw 2');
  await hands.see('page', "The output matches the page's (1, 0, 0, 1).");
});

test('its own essay has it live, and no other page names its files', async (t) => {
  for (const name of readdirSync(SITE)) {
    const path = join(SITE, name, 'index.html');
    if (!existsSync(path) || name === 'workbench') continue;
    const embeds = /src="[^"]*workbench/.test(readFileSync(path, 'utf8'));
    assert.equal(embeds, name === 'shapes-without-code', name);
  }
  const page = await openPage(t, WINDOW);
  await page.goto(`${server.url}shapes-without-code/`);
  const iframe = page.locator('iframe.workbench');
  await iframe.scrollIntoViewIfNeeded();
  await eventually(
    async () => page.frames().some((frame) => frame.url().includes('workbench')),
    true,
  );
  const hands = await handsOn(page, page.frames()[1]);
  await hands.see('lit 3');
});
