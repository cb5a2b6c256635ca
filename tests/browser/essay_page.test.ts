// An essay's page when things are not as its author left them: edits, failures, and a phone.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import type { Locator, Page } from 'playwright-core';

import type { FragScope } from '../../web/element/element.ts';
import { buildSite } from '../../web/site/build.ts';
import { folderWith, manualExamples } from '../web/site_folder.ts';
import { FigureOnPage } from './figure_page.ts';
import { eventually, frames, onlyChromium, PHONE, serve, useBrowser } from './harness.ts';

const { 'disc.frag': DISC = '', 'ring.frag': RING = '' } = manualExamples();
const FILLER = 'A paragraph that only takes up room. '.repeat(30);
const folder = folderWith({
  'disc.frag': DISC,
  'ring.frag': RING,
  'essay.md': `# Essay

{{Click|Tap}} a link [far above](figure:disc?set.radius=0.3), and read {{=disc:radius:1}}.

${FILLER}

::: figure disc
src: disc.frag
link: pair
:::

Make it [larger](figure:disc?set.radius=0.8), and the radius is {{=radius:1}}. See
[its field](figure:disc?line=dist), or [the field of yours](figure:disc?keep&line=dist).

${FILLER}

From far below, its centre reads [−0.9](figure:disc?set.radius=0.9&check=dist), with {{=radius:1}}.

${FILLER}

::: figure twin
src: disc.frag
layout: picture
link: pair
:::

::: exercise ring
src: disc.frag
solution: ring.frag
:::
`,
});
const { faults, runtime } = await buildSite({ folder, out: join(folder, 'www') });
assert.deepEqual([...faults.errors], []);
const server = await serve(join(folder, 'www'));
after(server.close);
const open = useBrowser('--disable-webgl2', '--disable-gpu');

const allLoaded = (page: Page) =>
  page.waitForFunction(() => !document.querySelector('.frame:not(.ready)'));
const link = (page: Page, name: string) => page.getByRole('link', { name, exact: true });
const radiusOf = async (figure: FigureOnPage) => (await figure.read('radius'))[0]?.toFixed(1);

test('a link starts afresh unless it keeps, and knows of edited code', async (context) => {
  const page = await open(context);
  await page.goto(`${server.url}essay/`);
  await allLoaded(page);
  assert.match(await page.locator('main > p').first().innerText(), /^Click a link/);
  const [disc, twin] = [new FigureOnPage(page), new FigureOnPage(page, 1)];
  const state = async () => [await radiusOf(disc), await disc.run(({ line }) => line)];

  await link(page, 'larger').click();
  await link(page, 'the field of yours').click();
  await eventually(state, ['0.8', 11]);
  await twin.run((figure) => figure.chooseLine('p'));
  await link(page, 'its field').click();
  await eventually(state, ['0.5', 11]);
  assert.equal(await twin.run(({ line }) => line), null);

  const note = page.locator('.link-note');
  const rewrite = async (source: string) => {
    await disc.host.locator('.cm-content').focus();
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.insertText(source);
    await eventually(() => disc.run(({ source }) => source), source);
  };
  await disc.button('Edit').click();
  await link(page, 'larger').click();
  await eventually(state, ['0.8', null]);
  assert.equal(await note.count(), 0);

  const renamed = DISC.replaceAll('dist', 'gap');
  await rewrite(renamed.replace('length(p)', 'length(q)'));
  await link(page, 'larger').click();
  assert.match(await note.innerText(), /cannot work on your edited code: line 11 has an error/);
  await rewrite(renamed);
  await link(page, 'larger').click();
  await note.getByText('may differ from the text').waitFor();
  await link(page, 'its field').click();
  await note.getByText(/cannot work on your edited code.*dist/).waitFor();
  assert.deepEqual(await state(), ['0.8', null]);

  await note.getByRole('button', { name: 'Show it on the original' }).click();
  await eventually(state, ['0.5', 11]);
  assert.equal(await note.count(), 0);
  await disc.host.locator('[part~=version]').getByRole('button', { name: 'Undo' }).click();
  await eventually(() => disc.run(({ source }) => source), renamed);
});

test('the stills outlast a failed download, one retry mends all, and Check ends', async (context) => {
  const page = await open(context);
  const core = `${runtime.folder}fragscope.wasm`;
  server.files.set(core, 503);
  await page.goto(`${server.url}essay/`);
  await eventually(() => page.locator('[part~=failure]:visible').count(), 3);
  assert.equal(await page.locator('.still img:visible').count(), 3);
  assert.match(
    await page.locator('#disc .still .line:has([data-number="11"])').innerText(),
    /-0\.49/,
  );
  const values = () => page.locator('p > .value').allInnerTexts();
  assert.deepEqual(await values(), ['0.5', '0.5', '0.5']);
  const [check, verdict] = [page.locator('button.check'), page.locator('p.verdict')];
  await check.click();
  await verdict.getByText('has not loaded').waitFor();
  await link(page, 'larger').click();

  server.files.delete(core);
  await page.getByRole('button', { name: 'Try again' }).first().click();
  await allLoaded(page);
  assert.equal(await page.locator('.still:visible, [part~=failure]:visible').count(), 0);
  await link(page, 'larger').click();
  await eventually(values, ['0.8', '0.8', '0.8']);

  const exercise = page.locator('#ring-figure');
  const loopOf = (condition: string) =>
    exercise.evaluate(
      (figure: FragScope, source) => Object.assign(figure, { source }).ready,
      DISC.replace('  color =', `  for (int i = 0; ${condition}; i++) dist += 1e-9;\n  color =`),
    );
  // With the figure hidden, all the work that is left is the check's.
  await page.addStyleTag({ content: '#ring { display: none }' });
  await loopOf('i != -1');
  await check.click();
  await verdict.getByText(/could not be checked.*\b12\b/).waitFor();

  // This one would take minutes. A second check stops it, and so does an edit.
  await exercise.evaluate((figure: FragScope) => {
    const render = figure.render.bind(figure);
    let [begun, ended] = [0, 0];
    const count = () => (figure.dataset.renders = `${begun} begun, ${ended} ended`);
    figure.render = (...args) => (
      begun++,
      count(),
      render(...args).finally(() => (ended++, count()))
    );
  });
  const renders = () => exercise.getAttribute('data-renders');
  await loopOf('i < 100000');
  await check.click();
  await eventually(renders, '1 begun, 0 ended');
  await check.click();
  await eventually(renders, '2 begun, 1 ended');
  await loopOf('i < 1');
  await eventually(renders, '2 begun, 2 ended');
  assert.match(await verdict.innerText(), /code has changed/);
});

/** Whether a finger on its middle would touch it: it is on the screen, and nothing covers it. */
const isInSight = (target: Locator) =>
  target.evaluate((element) => {
    const { x, y, width, height } = element.getClientRects()[0] as DOMRect;
    const root = element.getRootNode() as Document;
    return element.contains(root.elementFromPoint(x + width / 2, y + height / 2));
  });

test(
  'on a phone, a link leaves its sentence, its value and its picture in sight',
  onlyChromium('it needs a touch screen'),
  async (context) => {
    const page = await open(context, { ...PHONE, deviceScaleFactor: 1, reducedMotion: 'reduce' });
    await page.goto(`${server.url}essay/`);
    await allLoaded(page);
    assert.match(await page.locator('main > p').first().innerText(), /^Tap a link/);
    const disc = new FigureOnPage(page);
    const layout = async () => [
      await page.evaluate(() => document.documentElement.scrollHeight),
      await disc.run(({ frameSize }) => frameSize),
    ];
    const before = await layout();

    const radii = { 'far above': '0.3', larger: '0.8', '−0.9': '0.9' };
    for (const block of ['start', 'center', 'end'] as const) {
      for (const [name, radius] of Object.entries(radii)) {
        const value = page.locator('p', { has: link(page, name) }).locator('> .value');
        await page.keyboard.press('Escape');
        await link(page, name).evaluate((link, block) => link.scrollIntoView({ block }), block);
        await link(page, name).tap();
        await eventually(() => value.innerText(), radius);
        const targets = [link(page, name), value, disc.part('stage')];
        await eventually(() => Promise.all(targets.map(isInSight)), [true, true, true]);
        assert.deepEqual(await layout(), before);
      }
    }

    assert.match(await page.locator('.float-panel').innerText(), /dist\s+−0\.89/);
    await page.evaluate(() => scrollBy(0, innerHeight));
    await frames(page);
    assert.equal(await page.locator('.floating, .float-panel, .stand-in').count(), 0);
    assert.deepEqual(await layout(), before);

    // Here the picture is in sight without floating, and covers the line with the value.
    await link(page, 'its field').evaluate((link) => link.scrollIntoView({ block: 'center' }));
    await link(page, 'its field').tap();
    const value = page.locator('.float-panel .value');
    await eventually(async () => (await value.innerText()).slice(0, 5), '−0.49');
    const targets = [link(page, 'its field'), value, disc.part('stage')];
    await eventually(() => Promise.all(targets.map(isInSight)), [true, true, true]);
    assert.equal(await page.locator('.floating').count(), 0);
  },
);
