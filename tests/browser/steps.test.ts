// Steps, figures that stay in view, and marked variables in prose.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test, type TestContext } from 'node:test';
import type { BrowserContextOptions, Locator } from 'playwright-core';

import { buildSite } from '../../web/site/build.ts';
import { folderWith, manualExamples } from '../web/site_folder.ts';
import { FigureOnPage } from './figure_page.ts';
import { eventually, frames, PHONE, serve, useBrowser } from './harness.ts';

const { 'disc.frag': DISC = '', 'marks.md': MARKS = '' } = manualExamples();
const FILLER = 'A paragraph that only takes up room. '.repeat(30);
const folder = folderWith({
  'disc.frag': DISC,
  'marks.md': MARKS,
  'steps.md': `# Steps

${FILLER}

::: figure disc
src: disc.frag
pixel: 0.8 0.8
marks: in p
sticky
:::

::: steps
::: step
marks: point p
lines: 11

One.
:::
::: step
uniforms: radius=0.3
marks: circle (0, 0), radius
lines: main

Two, whose centre reads [−0.3](figure:?pixel=0.5,0.5&check=dist).
:::
::: step
line: dist
marks: none; axes

Three.
:::
:::

${FILLER}

Later, it is [0.5](figure:?check=radius) again.

${FILLER}

## The end

${FILLER.repeat(3)}
`,
});
const site = await buildSite({ folder, out: join(folder, 'www') });
assert.deepEqual([...site.faults.errors], []);
const server = await serve(join(folder, 'www'));
after(server.close);
const open = useBrowser('--disable-webgl2', '--disable-gpu');

async function visit(context: TestContext, route: string, options?: BrowserContextOptions) {
  const page = await open(context, options);
  await page.goto(server.url + route);
  await page.locator('.frame.ready').waitFor();
  return new FigureOnPage(page);
}

async function shown(figure: FigureOnPage) {
  const kinds = await figure
    .part('mark')
    .evaluateAll((all) => all.map((each) => each.dataset.kind));
  const [radius = 0] = await figure.read('radius');
  return `${kinds.sort()} ${radius.toFixed(1)} ${await figure.run((figure) => figure.line)}`;
}
const BY_STEP = ['point 0.5 null', 'circle,point 0.3 null', 'axes 0.3 11'];

/** Whether it is what a finger would touch at its own middle. */
const isInSight = (target: Locator) =>
  target.evaluate((element) => {
    const { x, y, width, height } = element.getClientRects()[0] as DOMRect;
    const root = element.getRootNode() as Document;
    return element.contains(root.elementFromPoint(x + width / 2, y + height / 2));
  });
const scrollTo = (target: Locator, share: number) =>
  target.evaluate(
    (element, share) =>
      scrollBy({
        top: element.getBoundingClientRect().top - share * innerHeight,
        behavior: 'instant',
      }),
    share,
  );

/** Waits for the end of the scroll that the press starts, and for the page to have answered it. */
async function pressAndScroll(button: Locator): Promise<void> {
  const scroll = await button.evaluateHandle((element) => {
    const scroll = { ended: false };
    element.addEventListener(
      'click',
      () => {
        // The scroll that brought the button into view may report its end only now.
        const from = scrollY;
        addEventListener('scrollend', () => (scroll.ended = scrollY !== from));
      },
      { capture: true, once: true },
    );
    return scroll;
  });
  await button.click();
  await button.page().waitForFunction(({ ended }) => ended, scroll);
  await frames(button.page());
}

for (const [screen, options, reading] of [
  ['a wide screen', {}, 0.4],
  ['a phone', PHONE, 0.55],
] as const) {
  test(`on ${screen}, steps show the same by scrolling, by Next and by Back`, async (context) => {
    const figure = await visit(context, 'steps/', options);
    const { page } = figure;
    const steps = page.locator('[data-step]');
    assert.equal(await shown(figure), ' 0.5 null');
    for (const index of [2, 0, 1]) {
      await scrollTo(steps.nth(index), reading);
      await eventually(() => shown(figure), BY_STEP[index]);
      // The poster lies over the first picture until that is complete.
      await eventually(() => isInSight(figure.part('stage')), true);
    }
    await figure.run((figure) => figure.setUniform('radius', 0.9));
    for (const [name, index] of [
      ['Next', 2],
      ['Back', 1],
      ['Back', 0],
      ['Next', 1],
    ] as const) {
      await pressAndScroll(page.getByRole('button', { name }));
      assert.equal(await shown(figure), BY_STEP[index]);
      assert.equal(await steps.nth(index).getAttribute('aria-current'), 'step');
      assert.ok(await isInSight(steps.nth(index).locator('p')));
      assert.ok(await isInSight(figure.part('stage')));
    }
  });

  test(`on ${screen}, a link beside a sticky figure keeps its sentence still`, async (context) => {
    const figure = await visit(context, 'steps/', { ...options, reducedMotion: 'reduce' });
    for (const [name, state] of [
      ['−0.3', BY_STEP[1]],
      ['0.5', ' 0.5 null'],
    ]) {
      const link = figure.page.getByRole('link', { name, exact: true });
      await scrollTo(link, 0.75);
      await frames(figure.page);
      const before = await link.boundingBox();
      await link.click();
      await eventually(() => shown(figure), state);
      await frames(figure.page);
      assert.deepEqual(await link.boundingBox(), before);
      assert.ok((await isInSight(link)) && (await isInSight(figure.part('stage'))));
    }
    // That link is below the steps, so the way back leads to the last of them.
    assert.ok(await figure.page.getByRole('button', { name: 'Next' }).isDisabled());
    await figure.page.getByRole('button', { name: 'Back' }).dispatchEvent('click');
    await eventually(() => shown(figure), BY_STEP[2]);
  });
}

test('on a phone, the controls can be drawn down over the text', async (context) => {
  const figure = await visit(context, 'steps/', PHONE);
  await scrollTo(figure.page.locator('[data-step]').nth(1), 0.55);
  await frames(figure.page);
  assert.ok(!(await isInSight(figure.control('radius'))));
  await figure.page.getByRole('button', { name: 'Controls' }).tap();
  assert.ok(await isInSight(figure.control('radius')));
});

test('a step that names what the reader has removed says nothing', async (context) => {
  const figure = await visit(context, 'steps/');
  await figure.button('Edit').click();
  await figure.host
    .locator('.cm-content')
    .fill(DISC.replaceAll('radius', 'size').replaceAll('dist', 'gap'));
  await eventually(async () => (await figure.read('size')).length, 1);
  await scrollTo(figure.page.locator('[data-step]').nth(1), 0.4);
  await eventually(() => shown(figure), 'point 0.0 null');
  assert.equal(await figure.host.locator('.notices [part="notice"]').count(), 0);
});

test('prose has a mark’s colour, and each lights the other', async (context) => {
  const figure = await visit(context, 'marks/', { colorScheme: 'dark' });
  const word = figure.page.getByText('gap', { exact: true });
  const mark = figure.host.locator('[part="mark"][data-variable="dist"]');
  const colorOf = (each: Locator) => each.evaluate((element) => getComputedStyle(element).color);
  assert.equal(await colorOf(word), await colorOf(mark));
  await word.hover();
  assert.equal(await mark.getAttribute('data-highlighted'), '');
  await figure.line(11).locator('[data-variable="radius"]').hover();
  assert.equal(await word.getAttribute('data-highlighted'), null);
  assert.deepEqual(await figure.page.locator('p [data-highlighted]').allTextContents(), ['radius']);
});
