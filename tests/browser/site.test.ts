// The manual's examples in a browser, published under a path prefix.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { after, test } from 'node:test';
import type { Page } from 'playwright-core';

import { buildSite } from '../../web/site/build.ts';
import { folderWith, manualExamples, writeFiles } from '../web/site_folder.ts';
import { assertNear, eventually, ROOT, serve, useBrowser } from './harness.ts';

const examples = manualExamples();
const folder = folderWith(examples);
const site = await buildSite({ folder, out: join(folder, 'www/courses/shaders') });
assert.deepEqual([...site.faults.errors], []);
const server = await serve(join(folder, 'www'));
after(server.close);
const open = useBrowser();

async function visit(page: Page, route: string): Promise<void> {
  await page.goto(`${server.url}courses/shaders/${route}`);
  await page.waitForFunction(() => !document.querySelector('.frame:not(.ready)'));
}

const numberIn = (text: string | null) => Number(text?.replace('−', '-').match(/-?[\d.]+/)?.[0]);
const paper = (page: Page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);

test('a live value follows the pointer, and a link chooses a line', async (context) => {
  const page = await open(context);
  await visit(page, 'discs/');
  const box = await page.locator('[part="picture"]').boundingBox();
  assert.ok(box);
  await page.mouse.move(box.x + box.width / 2, box.y + 0.05 * box.height);
  const live = page.locator('.live .value');
  // 0.9 from the centre of a disc of radius 0.5.
  await eventually(async () => numberIn(await live.textContent()).toFixed(1), '0.4');
  assertNear([numberIn(await live.textContent())], [0.4], 3 / box.height);

  await page.getByRole('link', { name: 'see it everywhere' }).click();
  await eventually(
    () =>
      page
        .locator('frag-scope')
        .evaluate((figure: HTMLElementTagNameMap['frag-scope']) => figure.line),
    11,
  );
  assert.deepEqual(
    server.requests.filter((path) => !path.startsWith('courses/shaders/')),
    [],
  );
});

test('a checked number puts the figure in the state that it describes', async (context) => {
  const page = await open(context);
  await visit(page, 'prose/');
  await page.getByRole('link', { name: '−0.8' }).press('Enter');
  await eventually(async () => numberIn(await page.locator('p > .value').textContent()), 0.8);
  assertNear([numberIn(await page.locator('.live .value').last().textContent())], [-0.8], 0.01);
});

test('a definition pops up beside its term, and Escape closes it', async (context) => {
  const page = await open(context, { viewport: { width: 390, height: 780 } });
  await visit(page, 'terms/');
  const [term, popUp] = [page.locator('a.term'), page.getByRole('dialog')];
  await term.press('Enter');
  assert.match(await popUp.innerText(), /negative inside/);
  const [word, box] = [await term.boundingBox(), await popUp.boundingBox()];
  assert.ok(word && box && box.x >= 0 && box.x + box.width <= 390);
  assertNear([box.y], [word.y + word.height + 8], 1);
  await page.keyboard.press('Escape');
  assert.equal(await popUp.count(), 0);
  assert.ok(await term.evaluate((element) => element === document.activeElement));
});

test("the theme is the system's until the reader chooses, and the choice lasts", async (context) => {
  const page = await open(context, { colorScheme: 'dark' });
  await visit(page, '');
  assert.equal(await paper(page), 'rgb(17, 19, 24)');
  await page.getByRole('button', { name: 'Dark theme', pressed: true }).click();
  await visit(page, 'terms/');
  assert.equal(await paper(page), 'rgb(251, 250, 247)');
});

test('an exercise marks the pixels that differ, and passes another right answer', async (context) => {
  const page = await open(context);
  await visit(page, 'practice/');
  const check = async (source?: string) => {
    if (source)
      await page
        .locator('frag-scope')
        .evaluate((figure, source) => Object.assign(figure, { source }) && undefined, source);
    await page.getByRole('button', { name: 'Check', exact: true }).click();
    await page.locator('.exercise:is([data-outcome=passed], [data-outcome=failed])').waitFor();
    return page.locator('p.verdict').innerText();
  };
  const start = examples['disc.frag'] ?? '';

  // 80 pixels to the unit: the disc within 0.4 and the band from 0.5 to 0.6, give or take the ramps.
  const wrong = Number(/([\d,]+) of 38,400/.exec(await check())?.[1]?.replace(',', ''));
  assertNear([wrong], [Math.PI * 80 ** 2 * (0.408 ** 2 + 0.608 ** 2 - 0.492 ** 2)], 150);
  const marks = await page
    .locator('.judging canvas')
    .evaluate((canvas: HTMLCanvasElement) =>
      [120, 156, 164, 230].map(
        (x) => canvas.getContext('2d')?.getImageData(x, 80, 1, 1).data.join() === '255,64,160,255',
      ),
    );
  assert.deepEqual(marks, [true, false, true, false]);

  assert.match(await check(start.replace('length(p)', 'length(q)')), /Line 11 has an error/);
  const answer = 'max(length(p) - 0.6, 0.4 - length(p))';
  assert.match(await check(start.replace('length(p) - radius', answer)), /matches the target/);

  await page.getByText('Hint 2').click();
  assert.ok(await page.getByText('count as outside').isVisible());
  assert.ok(!(await page.locator('ins').isVisible()));
  await page.getByText('Solution', { exact: true }).click();
  assert.match(await page.locator('ins').innerText(), /abs\(length\(p\) - radius\)/);
});

test('without JavaScript, and on paper, a figure is its poster and its listing', async (context) => {
  const plain = await open(context, { javaScriptEnabled: false });
  await plain.goto(`${server.url}courses/shaders/discs/`);
  const printed = await open(context);
  await visit(printed, 'discs/');
  assert.ok(!(await printed.locator('.still').isVisible()));
  await printed.emulateMedia({ media: 'print' });
  assert.ok(!(await printed.locator('frag-scope').isVisible()));
  for (const page of [plain, printed]) {
    assert.ok(await page.locator('.still img').isVisible());
    assert.match(
      await page.locator('.still .line:has([data-number="11"])').innerText(),
      /float dist[^]*-0\.25/,
    );
  }
});

test('serve reloads on a save, and shows a fault over the last good page', async (context) => {
  const shader = examples['disc.frag'] ?? '';
  const lessons = folderWith({ 'disc.frag': shader, 'discs.md': examples['discs.md'] ?? '' });
  const command = [join(ROOT, 'web/site/main.ts'), 'serve', lessons, '--port', '0'];
  const tool = spawn(process.execPath, command, { stdio: ['ignore', 'pipe', 'ignore'] });
  context.after(() => tool.kill());
  let url: string | undefined;
  while (!url)
    url = /http:\/\/127\.0\.0\.1:\d+\//.exec(String(await once(tool.stdout, 'data')))?.[0];

  const page = await open(context);
  await page.goto(`${url}discs`);
  writeFiles(lessons, { 'disc.frag': shader.replace('length(p)', 'length(q)') });
  assert.match(await page.locator('.build-errors').innerText(), /disc\.frag:11:\d+: error/);
  assert.equal(await page.locator('h1').innerText(), 'Discs');
  writeFiles(lessons, { 'disc.frag': shader.replace('to the rim', 'to the brim') });
  await page
    .getByRole('cell', { name: 'to the brim', includeHidden: true })
    .waitFor({ state: 'attached' });
  assert.equal(await page.locator('.build-errors').count(), 0);
});
