// An essay's links, steps, predictions and exercises, on a shader that remembers.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test, type TestContext } from 'node:test';
import type { Page } from 'playwright-core';

import type { FragScope } from '../../web/element/element.ts';
import { buildSite } from '../../web/site/build.ts';
import { PAINT, PAINT_EXERCISE, PAINT_FILES, PAINT_SETTINGS } from '../web/paint_course.ts';
import { folderWith } from '../web/site_folder.ts';
import { eventually, serve, useBrowser } from './harness.ts';

const folder = folderWith({
  ...PAINT_FILES,
  'buffers.md': `${PAINT.page}
[Another stroke](figure:?input=0+down+24+16;8+up)

::: predict shade
ask: shade
pass: Image
frame: 3
uniforms: rate=0.05
:::
`,
  'steps.md': `# Steps

::: figure paint
${PAINT_SETTINGS}
line: paint
:::

${'Some way down the page.\n\n'.repeat(20)}
::: steps
::: step
frame: 3

First {{=paint}}
:::
::: step
pass: Image
uniforms: rate=0.3

Second {{=shade}}
:::
:::
`,
  'task.md': PAINT_EXERCISE.replace('frame: 9', 'frame: 9\npaused'),
});
const site = await buildSite({ folder, out: join(folder, 'www') });
assert.deepEqual([...site.faults.errors], []);
const server = await serve(join(folder, 'www'));
after(server.close);
const open = useBrowser();

async function visit(context: TestContext, route: string): Promise<Page> {
  const page = await open(context);
  await page.goto(server.url + route);
  await page.waitForFunction(() => !document.querySelector('.frame:not(.ready)'));
  return page;
}

/** Waits until the figure is in this pass and frame, and the probed pixel has this value. */
function shows(page: Page, pass: string, frame: number, name: string, value: number) {
  const read = (figure: FragScope, name: string) => [
    figure.pass,
    figure.frame,
    figure.read(name)?.value[0]?.toFixed(3),
  ];
  const figure = page.locator('frag-scope[data-figure]');
  return eventually(() => figure.evaluate(read, name), [pass, frame, value.toFixed(3)]);
}

/** Draws over the probed pixel while the frames run, moves the slider, and leaves it playing. */
async function disturb(page: Page): Promise<void> {
  const figure = page.locator('frag-scope');
  await figure.evaluate((figure: FragScope) => {
    figure.playing = true;
    figure.setUniform('rate', 0.37);
  });
  await figure.locator('[part="picture"]').hover();
  await page.mouse.down();
  await page.waitForFunction(() => Number(document.querySelector('frag-scope')?.frame) > 20);
  await page.mouse.up();
  await page.mouse.move(0, 0);
}

test('a link and a prediction show the same, whatever the reader has drawn', async (context) => {
  const page = await visit(context, 'buffers/');
  const follow = (name: string) => page.getByRole('link', { name, exact: true }).click();
  await disturb(page);
  await follow('0.6');
  await shows(page, 'Buffer A', 2, 'paint', 0.6);
  // A link does not wait for a far frame that the reader has asked for.
  await page.locator('frag-scope').evaluate((figure: FragScope) => (figure.frame = 900_000));
  await follow('Another stroke');
  await shows(page, 'Buffer A', 9, 'paint', 0.8);

  const live = page.locator('.live .value');
  await follow('Image');
  await shows(page, 'Image', 9, 'shade', 0.5);
  await eventually(async () => (await live.textContent())?.trim(), '–');

  await disturb(page);
  await page.locator('.predict input').fill('0.2');
  await page.keyboard.press('Enter');
  await page.getByText('Right. You said 0.2, and shade is 0.200.').waitFor();
  await shows(page, 'Image', 3, 'shade', 0.2);
});

test('a step shows its pass and frame, forwards and back', async (context) => {
  const page = await visit(context, 'steps/');
  await disturb(page);
  await page.getByText('Second').click();
  await shows(page, 'Image', 3, 'shade', 0.6);
  assert.equal(await page.locator('frag-scope [part~="diagnostic"]').count(), 0);
  await page.getByText('First').click();
  await shows(page, 'Buffer A', 3, 'paint', 0.2);
});

test('an edit runs an exercise again, and a wrong one is shown where it starts', async (context) => {
  const page = await visit(context, 'task/');
  const edit = (text: string) =>
    page.locator('frag-scope[data-figure]').evaluate((figure: FragScope, text) => {
      const { bundle } = figure;
      if (bundle) figure.setBundle({ ...bundle, files: { ...bundle.files, 'paint.glsl': text } });
    }, text);
  const check = () => page.getByRole('button', { name: 'Check', exact: true }).click();

  // It is right until frame 5. Had the buffer been kept, it would hold 0.5.
  await edit(PAINT.buffer.replace('+ rate', '+ (iFrame < 5 ? 2.0 : 0.5) * rate'));
  await shows(page, 'Buffer A', 9, 'paint', 0.7);
  await check();
  await page
    .getByText(
      /^Buffer A goes wrong in frame 5\. At pixel .*paint \(line 8\) is 0\.650, and the solution’s is 0\.800\.$/,
    )
    .waitFor();
  await shows(page, 'Buffer A', 5, 'paint', 0.65);

  await edit(PAINT.buffer.replace('+ rate', '+ rat'));
  await check();
  await page.getByText('Line 8 of paint.glsl has an error').waitFor();

  await edit(PAINT.doubled);
  await shows(page, 'Buffer A', 9, 'paint', 1);
  // A frame that the reader has chosen stays through an edit, and until the answer passes.
  await page.getByLabel('Go to frame').fill('5');
  await page.keyboard.press('Enter');
  await edit(`${PAINT.doubled}\n`);
  await shows(page, 'Buffer A', 5, 'paint', 0.8);
  await check();
  await page.getByText('That matches the target.').waitFor();
  await shows(page, 'Buffer A', 9, 'paint', 1);
});

test('the code scrolls to the line that a wrong answer names, in another pass', async (context) => {
  const page = await visit(context, 'task/');
  const figure = page.locator('frag-scope[data-figure]');
  const far = PAINT.buffer.replace('void main', `${'\n'.repeat(80)}void main`);
  await figure.evaluate((figure: FragScope, text) => {
    const { bundle } = figure;
    if (bundle) figure.setBundle({ ...bundle, files: { ...bundle.files, 'paint.glsl': text } });
  }, far);
  for (const [code, line] of [
    ['[part="code"]', '[part="line"]'],
    ['.cm-scroller', '.cm-line'],
  ] as const) {
    if (code === '.cm-scroller') await figure.getByRole('button', { name: 'Edit' }).click();
    await figure.locator(code).waitFor();
    await figure.getByRole('button', { name: 'Image', exact: true }).click();
    await page.getByRole('button', { name: 'Check', exact: true }).click();
    await page.getByText('(line 88)').waitFor();
    const isInSight = async () => {
      const pane = await figure.locator(code).boundingBox();
      const row = await figure.locator(line, { hasText: '+ rate' }).boundingBox();
      return !!pane && !!row && row.y >= pane.y && row.y + row.height <= pane.y + pane.height;
    };
    await eventually(isInSight, true);
  }
});
