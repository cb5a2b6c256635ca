// "Saved" is true, and nothing is lost: in two tabs, through Reset and Delete, and when storage fails.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import type { Page } from 'playwright-core';

import { digestOf } from '../../web/store/draft_keys.ts';
import {
  codeLine,
  drop,
  linkOf,
  notices,
  pngOf,
  press,
  reload,
  typeAfter,
  valueOf,
  visit,
} from './editing.ts';
import { eventually, ROOT, serve, useBrowser } from './harness.ts';
import { fail, makeIndexedDbFallible, statusOf, storedDrafts, thumbnailReds } from './stored.ts';

const open = useBrowser();
const server = await serve();
after(server.close);
const HOME = `${server.url}playground/`;
const WINDOW = { viewport: { width: 900, height: 600 } };

/** Its red is the slider's value. Its clock moves a uniform, and both run in every tab. */
const GAIN = `#version 300 es
precision highp float;
uniform float gain; // @range 0 1
uniform float sweep; // @range 0 100 @animate 1
uniform sampler2D photo;
out vec4 color;
void main() {
  float level = gain;
  vec3 texel = texture(photo, vec2(0.5)).rgb;
  color = vec4(level, texel.g, sweep, 1.0);
}
`;
const PHOTO = { 'photo.png': pngOf(1, 1, [51, 102, 204, 255]) };
const TEXEL = [0.2, 0.4, 0.8];

server.files.set('gain.frag', GAIN);
server.files.set(
  'page.html',
  `<!doctype html><script type="module" src="fragscope.js"></script>
   <frag-scope id="ramp" src="gain.frag" size="64 32" paused></frag-scope>`,
);

const says = (page: Page, text: string | RegExp) =>
  notices(page).filter({ hasText: text }).waitFor();
const slide = (page: Page, value: number) =>
  page.getByRole('slider', { name: 'gain' }).fill(`${value}`);
const width = (page: Page) =>
  page.evaluate(() => document.querySelector('frag-scope')?.frameSize.width);
const gains = async (page: Page) =>
  (await storedDrafts(page)).map(({ title, state }) => [
    title,
    /gain=([\d.]+)/.exec(state.uniforms ?? '')?.[1],
  ]);
const thumbnailsMade = (page: Page) =>
  eventually(async () => (await storedDrafts(page)).every(({ thumbnail }) => thumbnail), true);

async function secondTab(page: Page): Promise<Page> {
  const other = await page.context().newPage();
  await visit(other, page.url());
  return other;
}

test('a watch that is added to a link’s shader is saved, with no other edit', async (t) => {
  const page = await open(t, WINDOW);
  await visit(page, HOME + linkOf(GAIN));
  await press(page, 'Watch');
  await page.getByLabel('Expression').fill('2.0 * gain');
  await page.keyboard.press('Enter');
  await eventually(async () => (await storedDrafts(page)).length, 1);
  await reload(page);
  assert.equal(await page.getByLabel('Expression').inputValue(), '2.0 * gain');
});

test('one draft in two tabs', async (t) => {
  const page = await open(t, WINDOW);
  await visit(page, HOME + linkOf(GAIN));
  await page.keyboard.press('Control+s');
  const other = await secondTab(page);

  await t.test('a tab in which only the clock and the pointer moved writes nothing', async () => {
    await slide(page, 0.25);
    await page.getByLabel('Image of photo').selectOption('checker');
    await press(page, 'Pause');
    await eventually(async () => {
      const [{ state } = { state: {} }] = await storedDrafts(page);
      return 'paused' in state && /checker/.test(JSON.stringify(state));
    }, true);
    await eventually(() => statusOf(other), 'Changed in another tab');
    await other.evaluate(() => {
      const { setItem } = Storage.prototype;
      Storage.prototype.setItem = function (key, text) {
        if (key.startsWith('fragscope-draft ')) setItem.call(sessionStorage, 'wrote', key);
        setItem.call(this, key, text);
      };
    });
    await other.locator('[part=stage]').hover();
    await reload(other);
    assert.equal(await other.evaluate(() => sessionStorage.getItem('wrote')), null);
    assert.deepEqual(await valueOf(other, 'level'), [0.25]);
    assert.equal(await other.getByLabel('Image of photo').inputValue(), 'checker');
  });
  await t.test('a draw that another tab goes on to finish holds no tab up', async () => {
    const mark = `fragscope-drawing ${digestOf({ 'a.frag': GAIN })}`;
    await other.addInitScript((key) => isSecureContext && localStorage.setItem(key, '1'), mark);
    await reload(other);
    await says(other, 'never finished');
    await page.evaluate((key) => localStorage.removeItem(key), mark);
    await other.locator('[part=stage].drawn').waitFor();
    assert.equal(await other.getByText('never finished').count(), 0);
  });
  await t.test('a look around in the stale tab stores nothing', async () => {
    await slide(page, 0.5);
    await eventually(() => gains(other), [['Test', '0.5']]);
    await other.evaluate(() => {
      document.querySelector('frag-scope')?.chooseLine(9);
      // A page that goes away stores at once whatever it has to store.
      dispatchEvent(new Event('pagehide'));
    });
    assert.equal((await storedDrafts(other))[0]?.state.line, undefined);
    assert.deepEqual(await gains(other), [['Test', '0.5']]);
    await other.evaluate(() => document.querySelector('frag-scope')?.chooseLine(null));
  });
  await t.test('its slider starts a copy, with a name and a picture of its own', async () => {
    await slide(other, 1);
    await says(other, 'Both versions are kept: this one is “Test (copy)”');
    assert.equal(await other.locator('#title').inputValue(), 'Test (copy)');
    assert.deepEqual([await statusOf(page), await statusOf(other)], ['Saved', 'Saved']);
    assert.notEqual(other.url(), page.url());
    assert.deepEqual(await gains(other), [
      ['Test', '0.5'],
      ['Test (copy)', '1'],
    ]);
    await press(other, 'Open');
    await eventually(() => thumbnailReds(other), [1, 0.5]);
  });
});

test('a draft keeps its image, its values and its address', async (t) => {
  const page = await open(t, { ...WINDOW, reducedMotion: 'reduce' });
  await page.addInitScript(makeIndexedDbFallible);
  const files = {
    'a.frag': GAIN.replace('out vec4', '#include "lib/k.glsl"\nout vec4').replace(
      '= gain',
      '= K * gain',
    ),
    'lib/k.glsl': '#define K 1.0',
  };
  await visit(page, HOME + linkOf('', { files }));
  const whole = async () => {
    await eventually(() => valueOf(page, 'texel'), TEXEL);
    await eventually(() => valueOf(page, 'level'), [0.75]);
    assert.equal(await width(page), 64);
  };

  await t.test(
    'an image that cannot be written is not called saved, and is tried again',
    async () => {
      await page.locator('.fault', { hasText: 'no image' }).waitFor();
      await fail(page, 'put');
      await drop(page, 'body', PHOTO);
      await eventually(() => valueOf(page, 'texel'), TEXEL);
      await eventually(() => statusOf(page), 'Not saved');
      await page.locator('.fault', { hasText: 'no image' }).waitFor({ state: 'detached' });
      await fail(page, '');
      await slide(page, 0.75);
      await eventually(() => statusOf(page), 'Saved');
    },
  );
  await t.test('an image that cannot be read stays through an edit', async () => {
    await fail(page, 'get');
    await reload(page);
    await typeAfter(page, 'float level', ' // edited');
    await reload(page);
    await fail(page, '');
    await press(page, 'Try again');
    await whole();
  });
  await t.test('Reset leaves the image, and can be undone after a reload', async () => {
    await press(page, 'Reset');
    await press(page, 'Reset');
    await reload(page);
    await eventually(() => valueOf(page, 'texel'), TEXEL);
    assert.deepEqual(await valueOf(page, 'level'), [0]);
    assert.notEqual(await width(page), 64);
    await press(page, 'Undo Reset');
    await whole();
  });
  await t.test(
    'Delete and Undo leave the open draft as it was, even if images cannot be read',
    async () => {
      const address = page.url();
      await fail(page, 'get');
      await press(page, 'Open');
      await page.locator('#drafts').getByText('Delete').click();
      assert.match(await statusOf(page), /^Deleted/);
      await page.locator('#drafts').getByText('Undo').click();
      assert.equal(await statusOf(page), 'Saved');
      await page.keyboard.press('Escape');
      await typeAfter(page, 'float level', ' again');
      await fail(page, '');
      await reload(page);
      assert.equal(page.url(), address);
      assert.equal((await storedDrafts(page)).length, 1);
      await whole();
    },
  );
  await t.test('a newer include takes the old one’s place, and can be undone', async () => {
    await press(page, 'lib/k.glsl');
    await drop(page, 'body', { 'k.glsl': '#define K 2.0' });
    await eventually(() => valueOf(page, 'level'), [1.5]);
    await codeLine(page, 'K 2.0').waitFor();
    assert.deepEqual(
      (await storedDrafts(page)).map((draft) => draft.files['lib/k.glsl']),
      ['#define K 2.0'],
    );
    await press(page, 'Undo');
    await whole();
  });
});

test('an edited figure is kept as well as a shader in the playground', async (t) => {
  const page = await open(t, WINDOW);
  await visit(page, `${server.url}page.html`);
  await press(page, 'Edit');
  await page.locator('.cm-content').waitFor();
  await drop(page, '.cm-content', PHOTO);
  await eventually(() => valueOf(page, 'texel'), TEXEL);
  await slide(page, 0.25);
  await eventually(() => gains(page), [['gain', '0.25']]);

  await t.test('a script’s reset, as a link in the prose makes, can be undone', async () => {
    await page.evaluate(() => document.querySelector('frag-scope')?.reset());
    await eventually(() => valueOf(page, 'level'), [0]);
    assert.deepEqual(await valueOf(page, 'texel'), TEXEL);
    await press(page, 'Undo Reset');
    await eventually(() => valueOf(page, 'level'), [0.25]);
  });
  await t.test('a second tab’s slider makes a second version', async () => {
    const other = await secondTab(page);
    await slide(other, 1);
    await eventually(() => gains(page), [['gain', '1']]);
    await thumbnailsMade(other);
    await page.getByText('changed in another tab').waitFor();
    await slide(page, 0.5);
    await says(page, 'this one is “gain (copy)”');
    await eventually(() => thumbnailReds(page), [0.5, 1]);
    await other.close();
  });
  await t.test('a version that reopens with an error keeps a value that only it has', async () => {
    await typeAfter(page, 'out vec4', '\nuniform float extra;');
    await typeAfter(page, 'float level', ' level += extra;');
    await eventually(() => valueOf(page, 'extra'), [0]);
    await page.evaluate(() => document.querySelector('frag-scope')?.setUniform('extra', 2));
    await page.keyboard.type('?');
    await reload(page);
    await press(page, 'Edit');
    await typeAfter(page, 'float level', '');
    await page.keyboard.press('Backspace');
    await eventually(() => valueOf(page, 'level'), [2.5]);
  });
});

test('where the browser promises nothing, all drafts go into one file and come back', async (t) => {
  const page = await open(t, { ...WINDOW, reducedMotion: 'reduce' });
  await page.addInitScript(() => {
    if (!isSecureContext) return;
    navigator.storage.persist = async () => {
      sessionStorage.asked = 'yes';
      return false;
    };
  });
  await visit(page, HOME + linkOf(GAIN));
  const frozen = readFileSync(join(ROOT, 'tests/samples/drafts_v1.json'));
  await drop(page, 'body', { 'drafts.json': frozen });
  await says(page, '3 drafts came back');
  await drop(page, 'body', { 'drafts.json': frozen.subarray(0, 900) });
  await says(page, 'cut short');
  await drop(page, 'body', { 'drafts.json': '{"fragscopeDrafts": 4}' });
  await says(page, 'newer version');

  await drop(page, 'body', PHOTO);
  await says(page, 'may clear your drafts');
  assert.equal(await page.evaluate(() => sessionStorage.getItem('asked')), 'yes');
  await eventually(
    async () => /photo\.png/.test((await storedDrafts(page))[3]?.state.textures ?? ''),
    true,
  );
  const address = page.url();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    notices(page).getByText('Download all drafts').click(),
  ]);
  const file = readFileSync(await download.path());

  // Another browser, with nothing stored.
  const fresh = await open(t, { ...WINDOW, reducedMotion: 'reduce' });
  await fresh.addInitScript(
    () => isSecureContext && (navigator.storage.persist = async () => true),
  );
  await visit(fresh, HOME + linkOf(GAIN));
  await drop(fresh, 'body', { 'fragscope-drafts.json': file });
  await says(fresh, '4 drafts came back');
  await drop(fresh, 'body', { 'fragscope-drafts.json': file });
  await says(fresh, 'here already');
  assert.deepEqual(
    (await storedDrafts(fresh)).map(({ title }) => title),
    ['Blob', 'Frozen sample', 'ramp', 'Test'],
  );
  await fresh.goto(address);
  await eventually(() => valueOf(fresh, 'texel'), TEXEL);
  await fresh.goto(`${HOME}#draft=1234`);
  await eventually(() => valueOf(fresh, 'level'), [0.5 * 4 * 1.5 + 7 + 2]);
  assert.deepEqual(await valueOf(fresh, 'texel'), TEXEL);
  await press(fresh, 'Undo Reset');
  await eventually(() => valueOf(fresh, 'level'), [0.5 * 6 * 1.5 + 7 + 2]);
  await press(fresh, 'Open');
  await fresh.getByText('keeps your drafts').waitFor();
  assert.equal(await fresh.getByText('may clear your drafts').count(), 0);
  await visit(fresh, `${server.url}page.html`);
  assert.deepEqual(await valueOf(fresh, 'level'), [0.875]);
});
