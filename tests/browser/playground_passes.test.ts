// Passes in the playground: their tabs, the ways they come in, and what is stored of them.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import type { Locator, Page } from 'playwright-core';

import { digestOf } from '../../web/store/draft_keys.ts';
import { seriousFindings } from './accessibility.ts';
import {
  codeLine,
  drop,
  exported,
  linkOf,
  notices,
  paste,
  picturePixel,
  press,
  reload,
  SAMPLING,
  settled,
  typeAfter,
  valueBeside,
  valueOf,
  visit,
} from './editing.ts';
import { HEAD } from './figure_page.ts';
import {
  assertNear,
  eventually,
  frames,
  onlyChromium,
  PHONE,
  ROOT,
  serve,
  useBrowser,
} from './harness.ts';
import { storedDrafts } from './stored.ts';

const open = useBrowser();
const server = await serve();
after(server.close);
const HOME = `${server.url}playground/`;
const SMALL = { viewport: { width: 1000, height: 640 } };
const STILL = { ...SMALL, reducedMotion: 'reduce' } as const;

const read = (path: string) => readFileSync(join(ROOT, 'tests', path), 'utf8');
const filesOf = (name: string) =>
  Object.fromEntries(
    [`${name}_buffer.frag`, `${name}.frag`].map((file) => [file, read(`browser/shaders/${file}`)]),
  );
const linkTo = (name: string, state: object, files = filesOf(name)) =>
  HOME + linkOf('', { main: `${name}.frag`, files, state });

const COUNTER = `void mainImage(out vec4 color, in vec2 pixel) {
  float count = texelFetch(iChannel0, ivec2(pixel), 0).r + STEP;
  color = vec4(count);
}
`;

const tabs = (page: Page) => page.locator('.strip .files button:not(.remove)').allInnerTexts();
const openTab = (page: Page) => page.locator('.strip .files [aria-current]').innerText();
const add = (page: Page, label: string) => page.getByLabel('Add a pass').selectOption({ label });
const frameOf = (page: Page) => page.evaluate(() => document.querySelector('frag-scope')?.frame);
const says = (page: Page, text: string) => notices(page).filter({ hasText: text }).waitFor();

async function replaceCode(page: Page, text: string): Promise<void> {
  await page.locator('.cm-content').focus();
  await page.keyboard.press('Control+A');
  await page.keyboard.insertText(text);
}

test('tabs are added, wired with the pickers, removed and brought back', async (t) => {
  const page = await open(t, STILL);
  await visit(page, HOME + linkOf(SAMPLING, { state: { size: '64 32', time: '500' } }));
  await add(page, 'Buffer B');
  await eventually(() => valueOf(page, 'last'), [0, 0, 0, 0]);
  assert.equal(await frameOf(page), 0);
  await replaceCode(page, COUNTER);
  await page.locator('.fault', { hasText: 'STEP' }).waitFor();
  await add(page, 'Common');
  await page.locator('.fault', { hasText: 'Buffer B:2' }).waitFor();
  assert.deepEqual(await page.locator('.files .faulty').allInnerTexts(), ['Buffer B']);
  await replaceCode(page, '#define STEP 0.125\n');
  assert.deepEqual(await tabs(page), ['Common', 'Buffer B', 'Image']);

  for (const tab of ['Buffer B', 'Image']) {
    await press(page, tab);
    await page.getByLabel('Image of iChannel0').selectOption('Buffer B');
    assert.equal(await page.getByLabel('Filter of iChannel0').inputValue(), 'linear');
    assert.equal(await page.getByLabel('Wrap of iChannel0').inputValue(), 'clamp');
  }
  await press(page, 'Next frame');
  await eventually(() => valueOf(page, 'texel'), [0.25, 0.25, 0.25]);
  await press(page, 'Buffer B');
  await eventually(() => valueBeside(page, 'float count'), '0.250');
  assert.deepEqual(await seriousFindings(page), []);

  // Reset leaves the wiring, in the pass on show and in the other.
  await press(page, 'Reset');
  await press(page, 'Next frame');
  await eventually(() => valueOf(page, 'texel'), [0.25, 0.25, 0.25]);
  assert.equal(await openTab(page), 'Image');

  await press(page, 'Buffer B');
  await press(page, 'Remove Buffer B');
  await eventually(() => tabs(page), ['a.frag', 'Common']);
  await eventually(() => valueOf(page, 'texel'), [0, 0, 0]);
  await reload(page);
  await add(page, 'Buffer B, as it was when removed');
  await press(page, 'Next frame');
  await eventually(() => valueBeside(page, 'float count'), '0.250');
  await press(page, 'Image');
  await eventually(() => valueOf(page, 'texel'), [0.25, 0.25, 0.25]);
});

test('a new Cube A works as it stands, shows any face, and is read by a direction', async (t) => {
  const page = await open(t, STILL);
  await visit(page, HOME + linkOf(SAMPLING));
  await add(page, 'Cube A');
  await page.getByLabel('Face of the cube').selectOption('Face −y');
  await eventually(async () => (await valueOf(page, 'rayDir'))?.map(Math.round)[1], -1);

  await replaceCode(
    page,
    'void mainCubemap(out vec4 c, vec2 p, vec3 from, vec3 way) { c = vec4(0.75); }',
  );
  await press(page, 'Image');
  await replaceCode(
    page,
    'void mainImage(out vec4 c, vec2 p) {\n  float sky = texture(iChannel1, vec3(p, 9)).r;\n  c = vec4(sky);\n}',
  );
  await page.getByLabel('Image of iChannel1').selectOption('Cube A');
  await eventually(() => valueOf(page, 'sky'), [0.75]);
});

test('removing a pass that a pragma names can be undone exactly', async (t) => {
  const page = await open(t, STILL);
  await visit(page, linkTo('paint', { size: '32 32', pass: 'Buffer A' }));
  assert.equal(await openTab(page), 'Buffer A');
  const undoIn = (place: Locator) => () => place.getByRole('button', { name: 'Undo' }).click();
  const afterAnEdit = async () => {
    await typeAfter(page, 'vec4 kept', ' ');
    await page.keyboard.press('Control+z');
    assert.deepEqual(await tabs(page), ['paint.frag']);
    await page.keyboard.press('Control+z');
  };
  for (const undo of [undoIn(notices(page)), undoIn(page.locator('.strip')), afterAnEdit]) {
    await press(page, 'Remove Buffer A');
    await eventually(() => valueOf(page, 'kept'), [0, 0, 0, 0]); // Outside its one texel.
    await undo();
    await eventually(() => valueOf(page, 'count'), [1]);
    assert.deepEqual((await storedDrafts(page))[0]?.files, filesOf('paint'));
  }
});

test(
  'on a phone, the frames are by the picture, and nothing covers the probe or ✕',
  onlyChromium('it is a phone'),
  async (t) => {
    const page = await open(t, { ...PHONE, deviceScaleFactor: 1, reducedMotion: 'reduce' });
    await visit(page, linkTo('paint', { size: '64 32', pixel: '0.2 0.15' }));
    const edges = (selector: string) =>
      page.locator(selector).evaluate((each) => each.getBoundingClientRect().toJSON() as DOMRect);
    const [stage, bar] = [await edges('[part=stage]'), await edges('[part=frames]')];
    assertNear([bar.top], [stage.bottom], 1);
    assert.ok((await edges('.input-hints')).bottom < (await edges('[part=crosshair]')).top - 16);

    await replaceCode(
      page,
      `void mainImage(out vec4 c, vec2 p) {\n  float ${'long'.repeat(20)} = p.x;\n  c = vec4(1);\n}`,
    );
    await eventually(() => valueOf(page, 'c'), [1, 1, 1, 1]);
    await page.evaluate(() => document.querySelector('frag-scope')?.chooseLine(2));
    for (const width of [390, 1400]) {
      await page.setViewportSize({ width, height: 780 });
      await frames(page);
      assert.ok((await edges('[part=banner]')).right <= (await edges('.picture-tools')).left);
    }
  },
);

test('an export, files with pragmas and files named like tabs each open whole', async (t) => {
  const page = await open(t, STILL);
  await visit(page, linkTo('paint', { size: '32 32', time: '1' }));
  const inputs = [{ id: 257, channel: 0, ctype: 'buffer', sampler: { filter: 'nearest' } }];
  const renderpass = [
    { type: 'image', code: SAMPLING, inputs },
    { type: 'buffer', name: 'Buffer A', code: COUNTER, inputs, outputs: [{ id: 257 }] },
    { type: 'common', code: '#define STEP 0.25' },
  ];
  await paste(page, JSON.stringify({ info: { name: 'Counter' }, renderpass }));
  await eventually(() => valueOf(page, 'texel'), [0.25, 0.25, 0.25]);
  assert.deepEqual(await tabs(page), ['Common', 'Buffer A', 'Image']);

  await drop(page, 'main', filesOf('paint'));
  await eventually(() => valueOf(page, 'kept'), [0, 1, 0, 1]);

  const reading = `#pragma fragscope channel 0 "Buffer C"\n`;
  await drop(page, 'main', {
    'buf_c.glsl': reading + COUNTER,
    'common.glsl': '#define STEP 0.5',
    'image.glsl': reading + SAMPLING,
  });
  await eventually(() => valueOf(page, 'texel'), [0.5, 0.5, 0.5]);
  await drop(page, 'main', { 'Buffer D.txt': COUNTER });
  await eventually(() => tabs(page), ['Common', 'Buffer C', 'Buffer D', 'Image']);
});

test('the editor follows the search for a NaN into a buffer and into Common', async (t) => {
  const page = await open(t, STILL);
  const files = filesOf('spread');
  const inCommon = {
    ...files,
    'spread_buffer.frag': files['spread_buffer.frag']?.replace('sin(gap) / gap', 'sinc(gap)') ?? '',
    Common: 'float sinc(float x) {\n  return sin(x) / x;\n}\n',
  };
  const state = { size: '48 32', frame: '20', pixel: '0.385 0.64', pinned: '' };
  for (const [each, tab, text] of [
    [files, 'Buffer A', 'sin(gap) / gap'],
    [inCommon, 'Common', 'sin(x) / x'],
  ] as const) {
    await visit(page, linkTo('spread', state, each));
    await press(page, 'Where was this NaN born?');
    await eventually(() => openTab(page), tab);
    await eventually(() => valueBeside(page, text), 'NaN');
    await press(page, 'Back');
    await eventually(() => openTab(page), 'Image');
    await codeLine(page, 'float heat').waitFor();
  }
});

test('a drawing survives a reload and Restart, and a running clock stores nothing', async (t) => {
  const page = await open(t, SMALL);
  await visit(page, linkTo('paint', { size: '32 32' }));
  await press(page, 'Give the shader the mouse');
  const box = (await page.locator('[part=picture]').boundingBox()) ?? assert.fail();
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
  await page.mouse.down();
  await frames(page, 4);
  await page.mouse.up();
  const isDone = async () => {
    const [draft] = await storedDrafts(page);
    return !!draft?.thumbnail && !!draft.state.input?.endsWith(' up');
  };
  await eventually(isDone, true);
  const stored = await storedDrafts(page);
  const later = ((await frameOf(page)) ?? 0) + 60;
  await page.waitForFunction(
    (to) => (document.querySelector('frag-scope')?.frame ?? 0) > to,
    later,
  );
  assert.deepEqual(await storedDrafts(page), stored);

  // An edit stores the frame after the stroke, and not the one that the clock has reached.
  await typeAfter(page, 'vec4 kept', ' // Mine.');
  const { input = '', time } = (await storedDrafts(page))[0]?.state ?? {};
  assert.equal(Math.round(60 * Number(time)), Number(/(\d+) up$/.exec(input)?.[1]) + 1);
  await reload(page);
  const red = async () => (await picturePixel(page, 16, 16))[0];
  assert.equal(await red(), 255);

  await press(page, 'Restart');
  await eventually(red, 0);
  await says(page, 'Your drawing was cleared');
  await press(page, 'Bring it back');
  await eventually(red, 255);
});

test('a drawing outlasts other sizes, and a click in an earlier frame', async (t) => {
  const page = await open(t, STILL);
  const input = 'size 32 32; 4 down 8 24; 5 up';
  await visit(page, linkTo('paint', { size: '32 32', frame: '9', input }));
  const redAt = async (x: number, y: number) => (await picturePixel(page, x, y))[0];
  const size = page.getByLabel('Size in pixels');
  await size.selectOption('64 64');
  await says(page, 'The size changed');
  await eventually(() => redAt(16, 48), 255);
  await size.selectOption('');
  await eventually(async () => /^Auto \d{3}/.test(await size.innerText()), true);
  await size.selectOption('64 64');

  const goTo = async (frame: number) => {
    await page.getByLabel('Go to frame').fill(`${frame}`);
    await page.keyboard.press('Enter');
    await eventually(() => valueOf(page, 'iFrame'), [frame]);
  };
  await press(page, 'Buffer A');
  await goTo(1);
  await press(page, 'Give the shader the mouse');
  await page.locator('[part=picture]').click();
  await goTo(9);
  await eventually(() => redAt(16, 48), 0);
  await press(page, 'Bring it back');
  await eventually(() => redAt(16, 48), 255);
});

test('a reload on the way to a far frame is not taken for a draw that never finished', async (t) => {
  const page = await open(t, SMALL);
  await page.goto(linkTo('spread', { size: '32 32', frame: '900000', paused: '' }));
  const running = page.getByText(/Running frame \d+ of 900000/);
  await running.waitFor();
  // Longer than the guard's patience.
  await page.waitForTimeout(2100);
  await page.reload();
  await running.waitFor();
  await press(page, 'Cancel');
  await settled(page);
  assert.equal(await notices(page).count(), 0);
});

test('after a draw that never finished, not even the buffers are drawn', async (t) => {
  const page = await open(t, SMALL);
  await page.addInitScript(
    (mark) => {
      if (location.protocol === 'about:') return;
      localStorage.setItem(mark, '1');
      const { shaderSource } = WebGL2RenderingContext.prototype;
      WebGL2RenderingContext.prototype.shaderSource = function (shader, text) {
        // Both passes fetch texels, and the page's own test of the driver does not.
        if (text.includes('texelFetch')) sessionStorage.compiled = 'yes';
        shaderSource.call(this, shader, text);
      };
    },
    `fragscope-drawing ${digestOf(filesOf('paint'))}`,
  );
  const compiled = () => page.evaluate(() => sessionStorage.getItem('compiled'));
  await visit(page, linkTo('paint', { size: '32 32', frame: '9' }));
  await says(page, 'never finished');
  await frames(page, 4);
  assert.equal(await compiled(), null);
  await press(page, 'Draw it');
  await eventually(() => valueOf(page, 'kept'), [0, 10, 0, 1]);
  assert.equal(await compiled(), 'yes');
});

/** The frozen drawing: frames 0 to 40, five of them with K down, and a stroke from 20, 30. */
async function assertFrozen(page: Page): Promise<void> {
  await eventually(() => valueOf(page, 'last'), [1, 40, 5, 1]);
  assert.equal(await page.evaluate(() => document.querySelector('frag-scope')?.pass), 'Buffer A');
}

test('the frozen link, file and drafts of version 3 open at their pass and frame', async (t) => {
  const page = await open(t, SMALL);
  await visit(page, HOME + read('samples/link_v3.txt').trim());
  await assertFrozen(page);

  const items: Record<string, string> = JSON.parse(read('samples/draft_v3.json')).localStorage;
  await page.evaluate((all) => void Object.assign(localStorage, all), items);
  await visit(page, HOME);
  await assertFrozen(page);
  await add(page, 'Buffer B, as it was when removed');
  await codeLine(page, 'Set aside').waitFor();

  await drop(page, 'main', { 'a.fragscope.json': read('samples/shader_v3.fragscope.json') });
  await eventually(() => tabs(page), ['Common', 'Buffer A', 'Image']);
  await assertFrozen(page);
});

test('a link, Embed and Iframe carry the passes and the record', async (t) => {
  const page = await open(t, SMALL);
  await visit(page, HOME + read('samples/link_v3.txt').trim());
  const link = await exported(page, 'Link');
  server.files.set('embedded.html', HEAD + (await exported(page, 'Embed')));
  const framed = /src="([^"]+)"/.exec(await exported(page, 'Iframe'))?.[1] ?? '';
  for (const url of [link, `${server.url}embedded.html`, framed]) {
    await visit(page, url);
    await settled(page);
    await assertFrozen(page);
  }
});
