// The course of docs/exercises.md as a reader takes it.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import type { Page } from 'playwright-core';

import type { FragScope } from '../../web/element/element.ts';
import { buildSite } from '../../web/site/build.ts';
import { type Files, folderWith, manualExamples } from '../web/site_folder.ts';
import { seriousFindings } from './accessibility.ts';
import { assertNear, eventually, ROOT, serve, useBrowser } from './harness.ts';

const examples = manualExamples('exercises.md');
const { 'dot.frag': DOT = '', 'hoop.frag': HOOP = '' } = examples;
const www = folderWith({});

async function publish(name: string, files: Files): Promise<string> {
  const folder = folderWith(files);
  const { faults } = await buildSite({ folder, out: join(www, name) });
  assert.deepEqual([...faults.errors], []);
  return folder;
}

const lessons = await publish('shown', examples);
await publish('shown/withheld', {
  ...examples,
  'index.md': '---\nsolutions: withheld\n---\n',
  'sizes.md': '::: figure dot\nsrc: dot.frag\n:::\n::: predict high\nask: resolution.y\n:::\n',
});
const server = await serve(www);
after(server.close);
const open = useBrowser();

async function visit(page: Page, route: string): Promise<void> {
  await page.goto(`${server.url}shown/${route}`);
  await page.waitForFunction(() => !document.querySelector('.frame:not(.ready)'));
}

function inFigure<Result>(page: Page, run: (figure: FragScope) => Result): Promise<Result> {
  return page.locator('frag-scope[data-figure]').evaluate(run);
}

async function check(page: Page, source: string): Promise<string> {
  await page
    .locator('frag-scope[data-figure]')
    .evaluate((figure: FragScope, source) => Object.assign(figure, { source }).ready, source);
  await page.getByRole('button', { name: 'Check', exact: true }).click();
  const told = page.locator('.finding:not(:empty), [data-outcome=passed] p.verdict');
  return told.innerText();
}

async function guess(page: Page, name: string, text: string): Promise<string> {
  await page.locator(`#${name} input`).fill(text);
  await page.keyboard.press('Enter');
  return page.locator(`#${name} .reply`).innerText();
}

const numbersIn = (text: string) =>
  text
    .replaceAll('−', '-')
    .match(/-?\d+(\.\d+)?/g)
    ?.map(Number) ?? [];
const tallies = (page: Page) => page.locator('.course .tally').allTextContents();
/** Without the note that the fonts have been fetched, which comes in its own time. */
const storage = (page: Page) =>
  page.evaluate(() =>
    Object.fromEntries(Object.entries(localStorage).filter(([key]) => key !== 'fragscope-fonts')),
  );
const frameOf = (page: Page) => inFigure(page, ({ state }) => state.size);

async function downloaded(page: Page): Promise<string> {
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download my answers' }).click();
  return (await download).path();
}

test('a wrong answer goes to a pixel that differs, and names the variable', async (context) => {
  const page = await open(context);
  await visit(page, 'rings/');
  const ownFrame = await frameOf(page);
  assert.ok(!server.requests.some((path) => path.endsWith('hoop.frag')));
  await inFigure(page, (figure) => figure.setUniform('radius', 0.9));

  // Right but for a bite above the centre, which tells up from down.
  const bitten = HOOP.replace('- 0.1;', '- 0.1 + step(length(p - vec2(0.0, 0.5)), 0.08);');
  const finding = await check(page, bitten);
  assert.match(finding, /^At pixel \d+, \d+, dist \(line 9\) is \S+, and the solution’s is \S+\.$/);
  const [x = 0, y = 0, , own = 0, theirs = 0] = numbersIn(finding);
  assertNear([x, y], [119.5, 119.5], 1);
  const dist = Math.abs(Math.hypot(x + 0.5 - 120, y + 0.5 - 80) / 80 - 0.5) - 0.1;
  assertNear([own, theirs], [dist + 1, dist], 0.001);
  const shown = () =>
    inFigure(page, (it) => [it.pixel, it.state.size, Number(it.read('dist')?.text)]);
  assert.deepEqual(await shown(), [{ x, y }, '240 160', own]);
  assert.deepEqual(await seriousFindings(page), []);

  await page.getByRole('button', { name: 'Unpin' }).click();
  await eventually(() => frameOf(page), ownFrame);
  await page.getByRole('link', { name: `pixel ${x}, ${y}` }).click();
  assert.deepEqual(await shown(), [{ x, y }, '240 160', own]);
  assert.match(await check(page, HOOP), /matches/);
  await eventually(() => frameOf(page), ownFrame);
});

test("a draft that was left in the check's frame still lets it go", async (context) => {
  const page = await open(context);
  await visit(page, 'rings/');
  const ownFrame = await frameOf(page);
  await page.getByRole('button', { name: 'Edit' }).click();
  await page.locator('.cm-content').press('Control+End');
  await page.keyboard.type('// Mine.');
  await page.getByRole('button', { name: 'Check', exact: true }).click();
  await page.locator('.finding:not(:empty)').waitFor();
  await visit(page, 'rings/');
  await eventually(() => frameOf(page), '240 160');
  await page.getByRole('button', { name: 'Unpin' }).click();
  await eventually(async () => (await frameOf(page))?.split(' ')[0], ownFrame?.split(' ')[0]);
});

test('without a solution to run, a wrong answer gets the two colours', async (context) => {
  const page = await open(context);
  const colours = /your picture is \(1.00, 1.00, 1.00\), and the target is \(0.00, 0.00, 0.00\)/;
  await visit(page, 'withheld/rings/');
  assert.match(await check(page, DOT), colours);
  assert.equal(await frameOf(page), '240 160');
  assert.equal(await page.getByText('Solution', { exact: true }).count(), 0);

  await page.route('**/shaders/hoop.frag', (route) => route.fulfill({ status: 503 }));
  await visit(page, 'rings/');
  assert.match(await check(page, DOT), colours);
});

test('the shader answers a prediction, and the first guess stays', async (context) => {
  const page = await open(context);
  await visit(page, 'dots/');
  assert.match(await guess(page, 'centre', 'small'), /^Type a number/);
  assert.deepEqual(await storage(page), {});
  assert.match(
    await guess(page, 'centre', '−0,8'),
    /^Right\. You said −0.8, and dist is −0\.(79|80)\./,
  );
  await eventually(async () => {
    const said = numbersIn(await page.locator('#centre .value').innerText())[0];
    return (
      said === (await inFigure(page, (figure) => Number(figure.read('dist')?.value[0]?.toFixed(2))))
    );
  }, true);

  const reply = await guess(page, 'corner', '-0.5 0.5');
  assert.match(reply, /^Not quite/);
  assertNear(numbersIn(reply).slice(2), [-0.75, 0.5], 0.01);
  assert.deepEqual(await seriousFindings(page), []);
  await visit(page, 'dots/');
  assert.match(await page.locator('#corner .reply').innerText(), /You said \(−0.5, 0.5\)/);
  assert.equal(await page.locator('.predict input:visible').count(), 0);

  // The poster is 400 pixels high, whatever this screen is.
  await visit(page, 'withheld/sizes/');
  assert.match(await guess(page, 'high', '400'), /^Right/);
  await eventually(() => frameOf(page), '480 400');
});

test('the course page follows progress, and the teacher marks the download', async (context) => {
  const page = await open(context);
  const course = await page.context().newPage();
  const way = () => course.locator('.way-on').innerText();
  await visit(course, '');
  assert.deepEqual([await tallies(course), await way()], [['', ''], 'Start with Dots']);

  await visit(page, 'dots/');
  await guess(page, 'centre', '-0.8');
  await eventually(() => tallies(course), ['1 of 2 done', '']);
  assert.equal(await course.locator('.way-on a').getAttribute('href'), './dots/#corner');
  await guess(page, 'corner', '0 0');
  await eventually(way, 'Go on with Rings');

  await visit(page, '');
  await page.locator('.way-on a').click();
  await page.locator('.frame.ready').waitFor();
  await check(page, DOT);
  await eventually(way, 'Go on with Rings: Hollow it out');
  await check(page, HOOP);
  await check(page, DOT);
  await page.goBack();
  await eventually(() => tallies(page), ['2 of 2 done', '1 of 1 done']);
  assert.equal(await way(), 'You have finished the course.');
  assert.deepEqual(await seriousFindings(page), []);

  const call = [join(ROOT, 'web/site/main.ts'), 'check', lessons, await downloaded(page)];
  const { stdout } = spawnSync(process.execPath, call, { encoding: 'utf8' });
  assert.match(stdout, /2 of 3 passed[^]*corner +failed[^]*hoop +passed/);
  await visit(page, 'withheld/');
  assert.deepEqual(await tallies(page), ['', '']);
});

test('frozen answers are read whole, and a newer one is left alone', async (context) => {
  const sample = (name: string) =>
    JSON.parse(readFileSync(join(ROOT, 'tests/samples', name), 'utf8'));
  const page = await open(context);
  const store = (items: object) =>
    page.evaluate((items) => void Object.assign(localStorage, items), items);
  await visit(page, '');
  await store(sample('stored_answers_v1.json'));
  await visit(page, 'rings/');
  assert.equal(await page.locator('.heading .label').textContent(), 'Exercise Passed');
  const file = JSON.parse(readFileSync(await downloaded(page), 'utf8'));
  assert.deepEqual(file, sample('answers_v1.json'));

  await store({ 'fragscope-answer /shown/ rings/hoop': '{"version":2}' });
  const before = await storage(page);
  await check(page, HOOP);
  assert.deepEqual(await storage(page), before);
  assert.match(await page.locator('.caveat').innerText(), /newer version/);
});

test('where storage is refused, answers last as long as the page', async (context) => {
  const page = await open(context);
  await page.addInitScript(`Object.defineProperty(window, 'localStorage', {
    get() { throw new DOMException('Refused', 'SecurityError'); } })`);
  await visit(page, 'rings/');
  assert.match(await check(page, HOOP), /matches/);
  assert.match(await page.locator('.answers').innerText(), /1 of 1 done[^]*not keeping/);
  const { answers } = JSON.parse(readFileSync(await downloaded(page), 'utf8'));
  assert.equal(answers['rings/hoop'].source, HOOP);
});

test('however many essays there are, no card stands alone in a row', async (context) => {
  const page = await open(context);
  for (const count of [2, 3, 4, 5, 7, 8, 9, 13]) {
    const essays = Array.from({ length: count }, (_, at) => [`e${at}.md`, `# Essay ${at}`]);
    await publish('cards', Object.fromEntries(essays));
    await page.goto(`${server.url}cards/`);
    for (const width of [640, 1023, 1024, 1920]) {
      await page.setViewportSize({ width, height: 800 });
      const tops = await page
        .locator('.catalogue li')
        .evaluateAll((cards) => cards.map((card) => card.getBoundingClientRect().top));
      const alone = tops.filter((top) => tops.indexOf(top) === tops.lastIndexOf(top));
      assert.deepEqual(alone, [], `${count} essays at ${width} px`);
    }
  }
});
