// Room for a long shader: its shape and opening line, dividers, definitions and controls.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { after, test, type TestContext } from 'node:test';
import type { BrowserContextOptions, Locator, Page } from 'playwright-core';

import {
  codeLine,
  exported,
  linkOf,
  paste,
  press,
  RAMP,
  source,
  valueOf,
  visit,
} from './editing.ts';
import { FigureOnPage, useFigures } from './figure_page.ts';
import {
  assertNear,
  eventually,
  onlyChromium,
  PHONE,
  serve,
  type Spot,
  touchDrag,
} from './harness.ts';

const FILLER = Array.from({ length: 150 }, (_, index) => `const float c${index} = ${index}.0;`);
/** `near` is on line 2, `mainImage` on line 153, and the two calls on the lines after it. */
const LONG = `#include <sdf2d.glsl>
float near(vec2 p) { return p.x; }
${FILLER.join('\n')}
void mainImage(out vec4 color, in vec2 pixel) {
  float a = near(pixel);
  float b = sdCircle(pixel, c3);
  vec4 wide = vec4(1, 2, 3, 4), wider = vec4(5, 6, 7, 8);
  color = vec4(a, b, 0, 1) / 500.0;
}
${FILLER.slice(0, 60).join('\n').replaceAll(' c', ' d')}`;

const site = await serve('build/site');
after(site.close);
const { show, newPage } = await useFigures({ 'long.frag': LONG });

async function openPlayground(t: TestContext, hash: string, options?: BrowserContextOptions) {
  const page = await newPage(t, options);
  await visit(page, `${site.url}playground/${hash}`);
  return new FigureOnPage(page);
}
const longLink = linkOf(LONG, { state: {} });

async function boxOf(locator: Locator) {
  const box = await locator.first().boundingBox();
  assert.ok(box);
  return box;
}

async function middleOf(locator: Locator): Promise<Spot> {
  const { x, y, width, height } = await boxOf(locator);
  return [x + width / 2, y + height / 2];
}

/** Whether the element is what a click on its middle would reach. */
const isInSight = (locator: Locator) => async () =>
  (await locator.count()) > 0 &&
  locator.first().evaluate((element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    const root = element.getRootNode() as ShadowRoot;
    return element.contains(root.elementFromPoint(left + width / 2, top + height / 2));
  });

const shapeOf = (figure: FigureOnPage) => async () => {
  const { width = 0, height = 0 } = (await figure.run((element) => element.frameSize)) ?? {};
  return Math.abs(width / height - 16 / 9) < 0.01 ? '16:9' : 'another';
};

const word = (line: Locator, name: string) => line.getByText(name, { exact: true });
const currentTab = (page: Page) => page.locator('.files [aria-current]').innerText();

test(
  'pasted Shadertoy code opens at 16:9 and at mainImage',
  onlyChromium('the clipboard'),
  async (t) => {
    const figure = await openPlayground(t, linkOf(RAMP, { state: {} }));
    const { page } = figure;
    assert.equal(await shapeOf(figure)(), 'another');
    await codeLine(page, 'level').first().click();
    await page.keyboard.press('Control+A');
    await paste(page, LONG);
    await eventually(shapeOf(figure), '16:9');
    await eventually(isInSight(codeLine(page, 'void mainImage')), true);

    await page.locator('#status').click();
    await paste(page, LONG.replace('500.0', '400.0'));
    await eventually(async () => (await source(page))?.includes('400.0'), true);
    await eventually(shapeOf(figure), '16:9');
    await eventually(isInSight(codeLine(page, 'void mainImage')), true);
    await page.setViewportSize({ width: 1900, height: 400 });
    await eventually(async () => (await figure.box()).height < 400, true);
    await eventually(shapeOf(figure), '16:9');

    await press(page, 'Inspect');
    await eventually(isInSight(figure.line(154)), true);
    assert.match(await exported(page, 'Embed'), / aspect="1.7778"/);
  },
);

test('dividers move by mouse and by keyboard, and no value is out of reach', async (t) => {
  const figure = await openPlayground(t, longLink);
  const { page } = figure;
  const divider = (name: RegExp) => page.getByRole('separator', { name });
  const [x, y] = await middleOf(divider(/picture/));
  const { width } = await figure.box('stage');
  await figure.drag([x, y], [x - 200, y]);
  assertNear([(await figure.box('stage')).width], [width - 200], 1);
  await divider(/picture/).press('ArrowRight');
  assertNear([(await figure.box('stage')).width], [width - 200 + 0.02 * 1320], 1);
  await divider(/picture/).press('Enter');
  assertNear([(await figure.box('stage')).width], [width], 1);

  const gutter = page.locator('.cm-gutters-after');
  const edge = (await boxOf(gutter)).x;
  await figure.drag([edge, y], [edge + 100, y]);
  assertNear([(await boxOf(gutter)).x], [edge + 100], 1);
  const showsLastNumber = (values: Locator) => () =>
    values.evaluate((element) => {
      const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      while (texts.nextNode() && !texts.currentNode.textContent?.includes('8.000'));
      const range = new Range();
      const at = texts.currentNode.textContent?.indexOf('8.000') ?? 0;
      range.setStart(texts.currentNode, at);
      range.setEnd(texts.currentNode, at + 5);
      const [number, room] = [range.getBoundingClientRect(), element.getBoundingClientRect()];
      return number.right <= room.right && number.bottom <= room.bottom;
    });
  const row = page.locator('.values .row[data-compiled-line="156"]');
  await row.getByText('8.000').waitFor({ state: 'attached' });
  assert.equal(await showsLastNumber(row)(), false);
  await page.mouse.move(...(await middleOf(row)));
  await eventually(showsLastNumber(row), true);

  await press(page, 'Inspect');
  const values = figure.line(156).locator('[part="value"]');
  assertNear([(await boxOf(values)).x], [edge + 100], 12);
  assert.ok(await showsLastNumber(values)());
  const before = (await boxOf(values)).x;
  await divider(/values/).press('ArrowLeft');
  assert.ok((await boxOf(values)).x < before - 10);
});

test(
  'a thumb changes the picture’s height, and finds a definition',
  onlyChromium('touch'),
  async (t) => {
    const figure = await openPlayground(t, longLink, PHONE);
    const { page } = figure;
    await eventually(shapeOf(figure), '16:9');
    const { height } = await figure.box('stage');
    const [x, y] = await middleOf(page.getByRole('separator', { name: /picture/ }));
    await touchDrag(page, [
      [x, y],
      [x, y - 80],
    ]);
    assertNear([(await figure.box('stage')).height], [height - 80], 1);

    await word(codeLine(page, 'float a ='), 'near').tap();
    await press(page, 'Go to line 2');
    await eventually(isInSight(codeLine(page, 'float near')), true);
    await press(page, '← Back');
    await eventually(isInSight(codeLine(page, 'float a =')), true);
  },
);

test('in the editor, names go to other tabs and into the library, and back', async (t) => {
  const files = {
    'a.frag': LONG.replace('near(pixel)', 'far(pixel)'),
    Common: 'float far(vec2 p) { return p.y; }',
  };
  const { page } = await openPlayground(t, linkOf('', { files, state: {} }));
  await word(codeLine(page, 'float a ='), 'far').click({ modifiers: ['Control'] });
  assert.equal(await currentTab(page), 'Common');
  // The way back follows its line through an edit, and so do the links.
  await page.keyboard.press('Control+Shift+B');
  await page.keyboard.press('Home');
  await page.keyboard.press('Enter');
  await page.locator('.editor:not(.stale)').waitFor();

  await word(codeLine(page, 'float b ='), 'sdCircle').click();
  await page.keyboard.press('Control+B');
  assert.equal(await currentTab(page), '<sdf2d.glsl>');
  await eventually(isInSight(codeLine(page, 'float sdCircle(')), true);
  assert.ok((await page.locator('.cm-line .comment').count()) > 0);
  await page.keyboard.type('x');
  assert.equal(await codeLine(page, 'float sdCircle(').count(), 1, 'it cannot be changed');
  await press(page, '← Back');
  assert.equal(await currentTab(page), 'a.frag');
  await eventually(isInSight(codeLine(page, 'float b =')), true);
  assert.deepEqual(await page.locator('.files button').allInnerTexts(), ['a.frag', 'Common']);
});

test('in a listing, a definition is scrolled to or opened, without choosing a line', async (t) => {
  const figure = await show(
    t,
    '<frag-scope src="long.frag" size="16 9" lines="mainImage"></frag-scope>',
  );
  await word(figure.line(155), 'sdCircle').click({ modifiers: ['Control'] });
  assert.match(await figure.part('definition').innerText(), /\/\/ .+[^]*float sdCircle\(vec2/);
  await figure.button('Close sdCircle').click();
  await word(figure.line(154), 'near').click({ modifiers: ['Control'] });
  await eventually(isInSight(figure.line(2)), true);
  assert.equal(await figure.run((element) => element.line), null);
  await figure.button('← Back to 154').click();
  await eventually(isInSight(figure.line(154)), true);

  await figure.line(155).locator('.gutter').click();
  await figure.button('Go to').click();
  await figure.button('c3 line 6').click();
  await eventually(isInSight(figure.line(6)), true);
  await figure.page.keyboard.press('Control+Shift+B');
  await eventually(isInSight(figure.line(155)), true);
  assert.equal(await figure.run((element) => element.line), 155);
});

test(
  'in the playground, every uniform that is read has a control',
  onlyChromium('downloads'),
  async (t) => {
    const text = RAMP.replace(
      'out vec4',
      `struct Light { vec3 way; };
uniform Light light; uniform int count; uniform bvec2 flips; uniform mat2 turn;
uniform float weights[3]; uniform sampler2D layers[2];
out vec4`,
    ).replace(
      '0.25;',
      `light.way.z + float(count) + (flips.y ? 100.0 : 0.0) + turn[1].x + weights[2];
  vec4 first = texture(layers[0], uv), second = texelFetch(layers[1], ivec2(0), 0) + texelFetch(layers[1], ivec2(40, 0), 0);`,
    );
    const { page } = await openPlayground(t, linkOf(text));
    const field = (name: string) => page.getByRole('spinbutton', { name, exact: true });
    await field('light.way.z').fill('0.5');
    await field('count').press('ArrowUp');
    await page.getByRole('switch', { name: 'flips.y' }).check();
    for (const name of ['turn', 'weights'])
      await page.locator('summary', { hasText: name }).click();
    await field('turn[1].x').fill('20');
    await field('weights[2]').fill('3000');
    await eventually(() => valueOf(page, 'level'), [3121.5]);

    await page.getByRole('combobox', { name: 'Image of layers[1]' }).selectOption('noise');
    await eventually(async () => ((await valueOf(page, 'second'))?.[0] ?? 0) > 0, true);
    assert.deepEqual(await valueOf(page, 'first'), [0, 0, 0, 1]);
    await press(page, 'Share');
    await page.locator('dialog.sharing .tabs').getByText('three.js').click();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.locator('dialog.sharing').getByText('Download', { exact: true }).click(),
    ]);
    assert.match(
      await readFile(await download.path(), 'utf8'),
      // The first is one opaque black texel, and the second the noise.
      /texture0 = .*'AAAA\/w=='.*\n.*texture1 = .*256, 256[^]*layers: \{ value: \[texture0, texture1\]/,
    );
  },
);
