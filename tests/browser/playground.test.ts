// Drafts, and the ways in which a shader gets into the playground.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import type { Page } from 'playwright-core';

import { seriousFindings } from './accessibility.ts';
import {
  codeLine,
  draftTexts,
  drop,
  exported,
  linkOf,
  notices,
  paste,
  picturePixel,
  pngOf,
  press,
  RAMP,
  reload,
  SAMPLING,
  settled,
  source,
  typeAfter,
  valueOf,
  visit,
} from './editing.ts';
import { eventually, frames, ROOT, serve, useBrowser } from './harness.ts';

const open = useBrowser();
const server = await serve();
after(server.close);
const HOME = `${server.url}playground/`;
const SMALL = { viewport: { width: 900, height: 520 }, reducedMotion: 'reduce' } as const;

const sample = (name: string) => readFileSync(join(ROOT, 'tests/samples', name), 'utf8');
const says = (page: Page, text: string | RegExp) =>
  notices(page).filter({ hasText: text }).waitFor();

test('the frozen link, file and draft all open to the same values', async (t) => {
  const page = await open(t, SMALL);
  const check = async () => {
    await eventually(() => valueOf(page, 'texel'), [0.2, 0.4, 0.8]);
    await eventually(() => valueOf(page, 'level'), [0.5 * 4 * 1.5 + 7 + 2]);
    assert.deepEqual(await valueOf(page, 'uv'), [50.5 / 200, 50.5 / 100]);
    assert.equal(await page.evaluate(() => document.querySelector('frag-scope')?.line), 12);
    assert.equal(await page.locator('#title').inputValue(), 'Frozen sample');
  };
  await visit(page, HOME + sample('link_v1.txt').trim());
  await check();

  await press(page, 'New');
  await codeLine(page, 'Blank').waitFor();
  await drop(page, 'body', { 'saved.json': sample('shader_v1.fragscope.json') });
  await check();

  await page.evaluate(
    async (stored: Record<string, Record<string, string>>) => {
      for (const [key, text] of Object.entries(stored.localStorage ?? {}))
        localStorage.setItem(key, text);
      const opening = indexedDB.open('fragscope');
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const writing = opening.result.transaction('images', 'readwrite');
      for (const [key, base64] of Object.entries(stored.indexedDB ?? {})) {
        writing
          .objectStore('images')
          .put(Uint8Array.from(atob(base64), (each) => each.charCodeAt(0)).buffer, key);
      }
      await new Promise((resolve) => (writing.oncomplete = resolve));
    },
    JSON.parse(sample('draft_v1.json')),
  );
  await visit(page, `${HOME}#draft=1234`);
  await check();
});

test('nothing typed is lost', async (t) => {
  const page = await open(t, SMALL);
  await visit(page, HOME + linkOf(RAMP));
  const edited = (comment: string) => RAMP.replace('0.25;', `0.25; // ${comment}`);

  await t.test('a draft is stored before it is compiled, and survives a reload', async () => {
    await page.evaluate(() => {
      document.addEventListener('sourcechange', ({ target }) => {
        const text = JSON.stringify((target as HTMLElementTagNameMap['frag-scope']).source);
        if (!Object.values(localStorage).some((each: string) => each.includes(text)))
          throw new Error('compiled first');
      });
    });
    await typeAfter(page, 'float level', ' // on');
    await eventually(() => source(page), edited('on'));
    await page.keyboard.type('e');
    await reload(page);
    assert.equal(await source(page), edited('one'));
  });
  await t.test('two tabs keep both versions', async () => {
    const other = await page.context().newPage();
    await visit(other, page.url());
    await typeAfter(other, 'float level', ' A');
    await other.close();
    await typeAfter(page, 'float level', ' B');
    await says(page, 'Both versions are kept');
    assert.deepEqual(await draftTexts(page), [edited('one A'), edited('one B')]);
  });
  await t.test('an example, a file, a link and a damaged link leave drafts alone', async () => {
    await press(page, 'Open');
    await page.getByRole('link', { name: 'Truchet tiles' }).click();
    await codeLine(page, 'Truchet').waitFor();
    await drop(page, 'body', { 'mine.frag': `\uFEFF${edited('file')}` });
    await eventually(() => source(page), edited('file'));
    await page.goto(HOME + linkOf(edited('link')));
    await eventually(() => source(page), edited('link'));
    await visit(page, HOME + linkOf(RAMP).slice(0, -9));
    await says(page, 'This link is damaged');
    assert.deepEqual(await draftTexts(page), ['file', 'one A', 'one B'].map(edited));
  });
  await t.test('a named shader is kept, downloaded, deleted and reopened', async () => {
    await page.locator('#title').fill('<b>Sunset</b>');
    await press(page, 'Open');
    const row = page.locator('#drafts li', { hasText: '<b>Sunset</b>' });
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      row.getByText('Download').click(),
    ]);
    assert.equal(download.suggestedFilename(), 'b-sunset-b.fragscope.json');
    await row.getByText('Delete').click();
    await row.getByText('Undo').click();
    await row.getByText('Delete').click();
    await eventually(async () => (await draftTexts(page)).length, 2);
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      press(page, 'From a file…'),
    ]);
    await chooser.setFiles(await download.path());
    await eventually(() => draftTexts(page), ['file', 'one A', 'one B'].map(edited));
    assert.equal(await page.locator('#title').inputValue(), '<b>Sunset</b>');
  });
  await t.test('full storage is reported until there is room', async () => {
    await settled(page);
    await page.evaluate(() => {
      for (let size = 1 << 22, index = 0; size >= 1; index++) {
        try {
          localStorage.setItem(`filler${index}`, 'x'.repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
    await typeAfter(page, 'float level', ' and much more than would fit');
    await says(page, 'storage is full');
    assert.equal(await page.locator('#status').innerText(), 'Not saved');
    await page.evaluate(() => localStorage.removeItem('filler0'));
    await page.keyboard.type('!');
    await eventually(() => page.locator('#status').innerText(), 'Saved');
  });
});

test('with storage blocked it says so, and still works', async (t) => {
  const page = await open(t, SMALL);
  await page.addInitScript(() => {
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('denied', 'SecurityError');
      },
    });
  });
  await visit(page, HOME + linkOf(RAMP));
  await typeAfter(page, 'float level', ' level = 0.5;');
  await says(page, 'blocks storage');
  await eventually(() => valueOf(page, 'level'), [0.5]);
});

test('a draw that never finished reopens paused', async (t) => {
  const page = await open(t, { viewport: SMALL.viewport });
  const link =
    HOME +
    linkOf(RAMP.replace('0.25', '1.0 + time').replace('out vec4', 'uniform float time;\nout vec4'));
  // Storage is put back as it was when the picture was being fetched from the GPU, which is how a
  // tab that died there would leave it.
  await page.addInitScript(() => {
    const { drawImage } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.drawImage = function (...args: unknown[]) {
      sessionStorage.atDeath ??= JSON.stringify(localStorage);
      Reflect.apply(drawImage, this, args);
    };
    if (!sessionStorage.atDeath) return;
    Object.assign(localStorage, JSON.parse(sessionStorage.atDeath));
    sessionStorage.atDeath = '{}';
  });
  await page.goto(link);
  await settled(page);
  await page.locator('[part=stage].drawn').waitFor();
  await reload(page);
  await says(page, 'never finished');
  assert.equal(await page.evaluate(() => document.querySelector('frag-scope')?.playing), false);
  assert.equal((await picturePixel(page, 0, 0))[0], 0);
  await press(page, 'Draw it');
  await eventually(async () => (await picturePixel(page, 0, 0))[0], 255);
  await reload(page);
  assert.equal(await notices(page).count(), 0);
});

test('shaders and images come in by paste and by drop', async (t) => {
  const page = await open(t, SMALL);
  await visit(page, HOME + linkOf(RAMP));
  const exportOf = (...renderpass: object[]) =>
    JSON.stringify({ info: { name: 'Halves', username: 'painter' }, renderpass });
  const image = {
    type: 'image',
    name: 'Image',
    inputs: [],
    code: 'void mainImage(out vec4 c, vec2 p) {\n float level = HALF;\n c = vec4(level); }',
  };

  await t.test('Shadertoy JSON, with its Common tab', async () => {
    await codeLine(page, 'void main').click();
    await paste(
      page,
      exportOf(image, { type: 'common', name: 'Common', inputs: [], code: '#define HALF 0.5' }),
    );
    await eventually(() => valueOf(page, 'level'), [0.5]);
    assert.equal(await page.locator('#title').inputValue(), 'Halves');
    await press(page, 'Common');
    await typeAfter(page, 'HALF', '5');
    await eventually(() => valueOf(page, 'level'), [0.55]);
  });
  await t.test('what cannot be opened says why', async () => {
    await drop(page, '.cm-content', {
      'a.json': exportOf(image, { ...image, type: 'buffer', name: 'Buffer E' }),
    });
    await says(page, /too many passes/);
    await drop(page, 'body', { 'wide.frag': Buffer.from(`\uFEFF${RAMP}`, 'utf16le') });
    await says(page, 'UTF-16');
    await drop(page, 'body', { 'torn.png': 'not a picture' });
    await says(page, /torn\.png is damaged/);
    assert.deepEqual(await valueOf(page, 'level'), [0.55]);
  });
  await t.test('a missing include is dropped in', async () => {
    await drop(page, 'body', {
      'b.frag': RAMP.replace('out vec4', '#include "lib/third.glsl"\nout vec4').replace(
        '0.25',
        'THIRD',
      ),
    });
    await page.getByRole('button', { name: '+ lib/third.glsl' }).waitFor();
    await drop(page, 'body', { 'third.glsl': '#define THIRD 0.3' });
    await eventually(() => valueOf(page, 'level'), [0.3]);
  });
  await t.test('plain code, and then an image for its sampler', async () => {
    await page.locator('h1').click();
    await paste(page, SAMPLING);
    await codeLine(page, 'iChannel0').waitFor();
    await settled(page);
    await paste(page, pngOf(1, 1, [255, 0, 51, 255]));
    await eventually(() => valueOf(page, 'texel'), [1, 0, 0.2]);
    await drop(page, '[data-sampler=iChannel0]', {
      'two tone.png': pngOf(2, 1, [0, 0, 0, 255, 255, 255, 255, 255]),
    });
    await eventually(() => page.getByLabel('Image of iChannel0').inputValue(), 'two-tone.png');
  });
  await t.test(
    'the picker sets the filter and the image, and all of it survives a reload',
    async () => {
      await page.evaluate(() => document.querySelector('frag-scope')?.pointAt(0.55, 0.5));
      assert.notDeepEqual(await valueOf(page, 'texel'), [1, 1, 1]);
      await page.getByLabel('Filter of iChannel0').selectOption('nearest');
      await reload(page);
      await eventually(() => valueOf(page, 'texel'), [1, 1, 1]);
      await page.getByLabel('Image of iChannel0').selectOption('image.png');
      await eventually(() => picturePixel(page, 3, 3), [255, 0, 51, 255]);
    },
  );
});

test('long code has an outline and search; time scrubs; the picture fills the screen', async (t) => {
  const page = await open(t, SMALL);
  const functions = Array.from(
    { length: 200 },
    (_, i) => `float f${i}(float x) {\n  return x + ${i}.0;\n}\n`,
  );
  await visit(
    page,
    HOME +
      linkOf(
        `${functions.join('\n')}void mainImage(out vec4 c, vec2 p) { float level = f150(iTime); c = vec4(level); }`,
      ),
  );
  await page.getByLabel('Go to a function').selectOption({ label: 'f150  ·  line 601' });
  await codeLine(page, 'float f150(').waitFor();
  await page.locator('.values .row', { hasText: '150.0' }).waitFor();

  await press(page, 'Find and replace');
  await page.keyboard.type('x + 77.');
  await page.keyboard.press('Enter');
  await codeLine(page, 'float f77(').locator('+ * .cm-searchMatch-selected').first().waitFor();

  await page.getByRole('slider', { name: 'Time' }).fill('2.5');
  await eventually(() => valueOf(page, 'level'), [152.5]);

  const frameSize = () => page.evaluate(() => document.querySelector('frag-scope')?.frameSize);
  await page.locator('.picture-tools select').selectOption({ index: 0 });
  const before = await frameSize();
  await press(page, 'Why?');
  await codeLine(page, 'mainImage').waitFor();
  await frames(page);
  assert.deepEqual(await frameSize(), before);
  await eventually(
    () => page.locator('[part=tool] .items button').allInnerTexts(),
    ['c · line 800', '← level · line 800', '← f150 returns · line 602', '← x · line 601'],
  );
  await press(page, '← f150 returns · line 602');
  await codeLine(page, 'return x + 150.0').waitFor();
  await page.locator('[part=tool]').getByRole('button', { name: 'Close' }).click();

  await press(page, 'Fill the screen');
  await eventually(() => page.locator('[part=stage]').boundingBox(), {
    x: 0,
    y: 0,
    ...SMALL.viewport,
  });
  await press(page, 'Stop filling the screen');
  await page.getByRole('button', { name: 'Fill the screen', exact: true }).waitFor();
});

test('axe finds nothing serious in the page or its dialogs, in either theme', async (t) => {
  const page = await open(t, SMALL);
  await visit(page, HOME + linkOf(SAMPLING));
  await page.keyboard.press('Control+s');
  await page.locator('.editor:not(.stale)').waitFor();
  const check = async (colorScheme: 'light' | 'dark') => {
    await page.emulateMedia({ colorScheme });
    const scheme = (figure: Element) => getComputedStyle(figure).colorScheme;
    await eventually(() => page.locator('frag-scope .figure').evaluate(scheme), colorScheme);
    assert.deepEqual(await seriousFindings(page), []);
  };
  await check('light');
  await check('dark');
  await press(page, 'Open');
  await page.getByRole('link', { name: 'Julia set' }).waitFor();
  await check('light');
  await page.keyboard.press('Escape');
  await exported(page, 'Link');
  await check('dark');
});

test('a very heavy shader is drawn with fewer pixels, and says so', async (t) => {
  const page = await open(t, SMALL);
  // About ten times the work at which two cores begin to count as slow.
  const heavy = RAMP.replace(
    '0.25;',
    '0.25;\n  for (int i = 0; i < 40000; i++) level = sin(sin(sin(level + uv.x)));',
  );
  await visit(page, HOME + linkOf(heavy, { state: {} }));
  await says(page, /slow.*resolution/);
  const stage = await page.locator('[part=stage]').boundingBox();
  const frame = await page.evaluate(() => document.querySelector('frag-scope')?.frameSize);
  assert.ok(stage && frame && frame.width <= Math.ceil(stage.width / 2));
});
