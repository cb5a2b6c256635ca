// A figure's text, when a script and the reader both have a hand on it.

import assert from 'node:assert/strict';
import { after, test, type TestContext } from 'node:test';

import { codeLine, draftTexts, press, RAMP, source, typeAfter, valueOf, visit } from './editing.ts';
import { eventually, serve, useBrowser } from './harness.ts';

const SCRIPTS = RAMP.replace('0.25', '0.875');

const open = useBrowser();
const server = await serve();
after(server.close);
server.files.set('ramp.frag', RAMP);
server.files.set(
  'page.html',
  `<!doctype html><script type="module" src="fragscope.js"></script>
   <frag-scope src="ramp.frag" size="64 32"></frag-scope>`,
);

async function figurePage(t: TestContext) {
  const page = await open(t);
  await visit(page, `${server.url}page.html`);
  return page;
}

test('a script’s shader replaces an edit that is not compiled yet, which stays a draft', async (t) => {
  const page = await figurePage(t);
  await press(page, 'Edit');
  await typeAfter(page, 'float level', ' // mine');
  await page.locator('frag-scope').evaluate((figure: HTMLElementTagNameMap['frag-scope'], text) => {
    const replace = ({ key }: KeyboardEvent) => key === '!' && (figure.source = text);
    figure.addEventListener('keyup', replace);
  }, SCRIPTS);
  await page.keyboard.press('!');
  await codeLine(page, '0.875').waitFor();
  await eventually(() => valueOf(page, 'level'), [0.875]);
  assert.equal(await source(page), SCRIPTS);
  const mine = RAMP.replace('0.25;', '0.25; // mine!');
  assert.deepEqual(await draftTexts(page), [mine]);

  await typeAfter(page, 'float level', ' level = 0.5;');
  await eventually(() => valueOf(page, 'level'), [0.5]);
  assert.deepEqual(await draftTexts(page), [mine, SCRIPTS.replace('0.875;', '$& level = 0.5;')]);
});

test('an editor that arrives after a script’s shader does not bring the earlier one back', async (t) => {
  const page = await figurePage(t);
  await page.route('**/fragscope-editor.js*', async (route) => {
    await page.evaluate((text) => (document.querySelector('frag-scope')!.source = text), SCRIPTS);
    await route.continue();
  });
  const arrived = page.waitForResponse('**/fragscope-editor.js*');
  await press(page, 'Edit');
  await arrived;
  await page.evaluate(() => document.querySelector('frag-scope')?.ready);
  assert.equal(await source(page), SCRIPTS);
  assert.deepEqual(await valueOf(page, 'level'), [0.875]);
  assert.deepEqual(await draftTexts(page), []);
});

test('setting the bundle that it has leaves the editor its history', async (t) => {
  const page = await figurePage(t);
  await press(page, 'Edit');
  await typeAfter(page, 'float level', 'level++;');
  await eventually(() => valueOf(page, 'level'), [1.25]);
  await page.locator('frag-scope').evaluate((figure: HTMLElementTagNameMap['frag-scope']) => {
    figure.setBundle(figure.bundle!);
    return figure.ready;
  });
  await eventually(async () => {
    await press(page, 'Undo');
    return source(page);
  }, RAMP);
});
