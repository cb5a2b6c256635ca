// Follows the steps of docs/capture.md, and uses the inspector as it says.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { seriousFindings } from '../browser/accessibility.ts';
import {
  draftTexts,
  drop,
  picturePixel,
  press,
  reload,
  typeAfter,
  visit,
} from '../browser/editing.ts';
import { FigureOnPage } from '../browser/figure_page.ts';
import { eventually, onlyChromium, PHONE, ROOT, serve, useBrowser } from '../browser/harness.ts';
import { drawerOf, freeze, frozen, pick, shownDraw, verdictOf } from './inspector.ts';
import { canvasOf, folder, fragscope, openScene, screenOf, server } from './pages.ts';

const open = useBrowser();

const GUIDE = readFileSync(join(ROOT, 'docs/capture.md'), 'utf8');
const blockOf = (language) => GUIDE.split(`\`\`\`${language}\n`)[1].split('```')[0].trim();

/** A button that the guide speaks of. */
function named(name) {
  assert.ok(GUIDE.includes(`**${name}**`), `the guide has no ${name}`);
  return name;
}

const linesOf = (page) =>
  page
    .locator('[part=line]:visible')
    .evaluateAll((rows) => rows.map((row) => Number(row.dataset.line)));

test('from the script tag to a bug report', async (t) => {
  const page = await open(t);
  const start = server.requests.length;
  const fetched = () => server.requests.slice(start).filter((path) => path.startsWith('fragscope'));
  const methods = new Set();
  page.on('request', (request) => methods.add(request.method()));
  await openScene(page, 'bare#fates2', { script: blockOf('html') });
  assert.deepEqual(fetched(), ['fragscope/fragscope-capture.js']);

  await press(page, named('Inspect a pixel'));
  await page.getByText('Waiting for the page to draw.').waitFor();
  await page.evaluate(() => globalThis.draw());
  await frozen(page);
  assert.deepEqual(fetched().slice(1), ['fragscope/fragscope-inspector.js']);

  // Half of blue twice over red leaves a quarter of the red.
  await pick(page, 120, 80);
  await eventually(() => shownDraw(page), '5');
  assert.match(await verdictOf(page), /matches the page's \(0\.251, 0, 0\.7529, 1\)/);
  assert.deepEqual(await new FigureOnPage(page).numbers(11), [0, 0, 1, 0.5]);
  await eventually(() => page.locator('[data-line="11"][data-lit]').count(), 1);
  const thumbnails = page.locator('.draw-list canvas');
  const middles = () =>
    thumbnails.evaluateAll((all) =>
      all.map((each) => `${each.getContext('2d').getImageData(32, 21, 1, 1).data}`),
    );
  const NONE = '0,0,0,0';
  await eventually(middles, [NONE, '255,0,0,255', NONE, NONE, '64,0,192,255', NONE, NONE]);

  await press(page, named('Draws here'));
  for (const fate of [
    /Cleared to \(0, 0, 0, 1\)/,
    /Draw 2: written, \(1, 0, 0, 1\)/,
    /Draw 3: hidden by the depth test/,
    /Draw 4: discarded/,
    /Draw 5: blended with draw 2's \(1, 0, 0, 1\) by SRC_ALPHA, ONE_MINUS_SRC_ALPHA/,
    /Draw 6: hidden by the depth or stencil test/,
  ])
    await drawerOf(page).getByText(fate).waitFor();
  assert.doesNotMatch(await drawerOf(page).innerText(), /Draw [17]/);
  assert.deepEqual(await seriousFindings(page), []);
  await drawerOf(page).getByText('Draw 3:').click();
  await eventually(
    () => verdictOf(page),
    'On the page, the depth test hid the draw at this pixel. Draw 5 wrote it last.',
  );
  await thumbnails.nth(1).click();
  await eventually(() => verdictOf(page), "The output matches the page's (1, 0, 0, 1).");

  await press(page, named('Edit'));
  await typeAfter(page, 'color = paint;', ' color.g = 1.0;');
  await eventually(() => picturePixel(page, 120, 80), [255, 255, 0, 255]);
  await eventually(
    () => verdictOf(page),
    'The page drew (1, 0, 0, 1), but this gives (1, 1, 0, 1).',
  );

  await page.getByText(/Nothing is uploaded.*shaders, meshes and images/).waitFor();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    press(page, named('Download')),
  ]);
  assert.match(download.suggestedFilename(), /\.fragscope\.json$/);
  const path = join(folder, 'page.fragscope.json');
  await download.saveAs(path);
  await page.getByText('Close', { exact: true }).click();
  await page.getByRole('button', { name: 'Inspect a pixel' }).waitFor();
  assert.deepEqual((await screenOf(page))(120, 80), [64, 0, 192]);
  assert.deepEqual([...methods], ['GET']);
  const stored = async () => [
    localStorage.length,
    sessionStorage.length,
    await indexedDB.databases(),
  ];
  assert.deepEqual(await page.evaluate(stored), [0, 0, []]);

  const commands = blockOf('sh').split('\n');
  const [list, probe] = await Promise.all(
    commands.map((line) =>
      fragscope(
        ...line
          .trim()
          .split(' ')
          .slice(1)
          .map((word) => (word === 'page.fragscope.json' ? path : word)),
      ),
    ),
  );
  assert.equal(list.trim().split('\n').length, 7);
  assert.match(probe, /pixel 120,80 has the colour \(1, 1, 0, 1\)/);

  const site = await serve('build/site');
  t.after(site.close);
  const playground = await open(t);
  await visit(playground, `${site.url}playground/`);
  await drop(playground, 'frag-scope', { 'page.fragscope.json': readFileSync(path) });
  await eventually(() => shownDraw(playground), '2');
  await eventually(() => picturePixel(playground, 120, 80), [255, 255, 0, 255]);
  await eventually(async () => (await draftTexts(playground)).length, 1);
  await reload(playground);
  await eventually(() => shownDraw(playground), '2');
  await eventually(() => picturePixel(playground, 120, 80), [255, 255, 0, 255]);
});

test('the guide’s line for a test gives a file', async (t) => {
  const page = await open(t);
  await openScene(page, 'bare#fates2');
  const text = await page.evaluate(`(async (canvas) => {
    setTimeout(draw);
    ${blockOf('js')}
    return file.text();
  })(document.querySelector('canvas'))`);
  assert.equal(JSON.parse(text).state.draw, '5');
});

test('a page that draws once is captured by Reload, with the keyboard alone', async (t) => {
  const page = await open(t);
  // An engine may make a context only to see what it can do.
  const probe = "<script>document.createElement('canvas').getContext('webgl')</script>";
  await openScene(page, 'bare#fates2', { script: blockOf('html') + probe });
  await page.evaluate(() => (globalThis.fragscopeCapture.button = false));
  assert.equal(await page.getByRole('button').count(), 0);
  assert.ok(GUIDE.includes('Alt+Shift+F'));
  await page.keyboard.press('Alt+Shift+F');
  await page.getByRole('button', { name: named('Reload') }).press('Enter');
  await frozen(page);
  // A step is a fiftieth of the longer side. The small white square is at 216, 144.
  for (let step = 0; step < 19; step++) await page.keyboard.press('ArrowRight');
  for (let step = 0; step < 13; step++) await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Enter');
  await eventually(() => shownDraw(page), '7');
  await page.locator('.draw-list [aria-pressed=true]').press('Home');
  await eventually(() => shownDraw(page), '1');

  await page.reload();
  await page.getByRole('button', { name: 'Inspect a pixel' }).waitFor();
  assert.equal(await page.locator('fragscope-inspector').count(), 0);
});

test('a page that never rests is frozen, and runs on behind', async (t) => {
  const page = await open(t);
  await openScene(page, 'bare#fates2');
  await page.evaluate(() => {
    globalThis.count = 0;
    globalThis.keys = 0;
    addEventListener('keydown', () => globalThis.keys++);
    (function loop() {
      globalThis.draw();
      globalThis.count++;
      requestAnimationFrame(loop);
    })();
  });
  await press(page, 'Inspect a pixel');
  await frozen(page);
  await pick(page, 24, 144);
  await eventually(() => shownDraw(page), '1');
  assert.equal(await page.locator('.draw-list button').count(), 7);
  const count = await page.evaluate(() => globalThis.count);
  await page.waitForFunction((before) => globalThis.count > before, count);

  await press(page, 'Pick a pixel');
  await pick(page, 5, 5);
  await drawerOf(page).getByText('Cleared to (0, 0, 0, 1)').waitFor();
  await page.keyboard.press('a');
  assert.equal(await page.evaluate(() => globalThis.keys), 0);
});

test('an engine’s shader is folded, and opens at the line that gave the colour', async (t) => {
  const page = await open(t);
  await openScene(page, 'three#standard');
  await freeze(page);
  await pick(page, 120, 90);
  const figure = new FigureOnPage(page);
  const draw = await shownDraw(page);
  const files = await figure.run(({ bundle }) => bundle.files);
  const title = await page.locator('.draw-list [aria-pressed=true]').getAttribute('title');
  const source = files[/program\d+\.frag/.exec(title)[0]].split('\n');
  const lineOf = (text) => 1 + source.findIndex((line) => line.includes(text));
  const result = lineOf('gl_FragColor = linearToOutputTexel');
  const inView = (row) => {
    const [own, list] = [row, row.closest('[part=code]')].map((e) => e.getBoundingClientRect());
    return own.top >= list.top && own.bottom <= list.bottom;
  };
  await eventually(() => figure.line(result).evaluate(inView), true);

  const folded = await linesOf(page);
  assert.ok(source.length > 1500 && folded.length < source.length / 2, `${folded.length} lines`);
  const [leftOut, neverCalled] = [lineOf('float fogFactor ='), lineOf('vec3 ReinhardToneMapping')];
  assert.ok(leftOut > 0 && !folded.includes(leftOut));
  assert.ok(neverCalled > 0 && !folded.includes(neverCalled));
  assert.ok(folded.includes(lineOf('vec3 ACESFilmicToneMapping')));
  await press(page, 'All code');
  await eventually(async () => (await linesOf(page)).includes(neverCalled), true);
  assert.equal(await shownDraw(page), draw);
});

test('a NaN on the screen leads back through bloom and a blur to its material', async (t) => {
  const page = await open(t);
  await openScene(page, 'three#spoilt');
  await freeze(page);
  // The material's own NaNs end at 122, so this one is the blur's doing.
  await pick(page, 127, 80);
  await eventually(() => shownDraw(page), '16');
  await drawerOf(page).getByText('← draw 2, pixel 127, 80').click();
  await eventually(() => shownDraw(page), '2');
  await press(page, 'Back');
  await eventually(() => shownDraw(page), '16');

  await press(page, named('Where was this NaN born?'));
  await drawerOf(page)
    .getByText(/born in draw 1, .*division of 0 by zero/)
    .waitFor();
  await eventually(() => shownDraw(page), '1');
  await page.locator('[part=line]', { hasText: /float glow = .*NaN/s }).waitFor();
});

test('a second output and a depth are explained in the draw that wrote them', async (t) => {
  const page = await open(t);
  await openScene(page, 'bare#deferred2');
  await freeze(page);
  await pick(page, 120, 140);
  await drawerOf(page).getByText('← output 1 of draw 1').click();
  await drawerOf(page).getByText('Why this pixel has this value in output 1').waitFor();
  const lit = () => page.locator('[data-lit] code').allInnerTexts();
  await eventually(async () => /normal = /.test(await lit()), true);
  assert.doesNotMatch(`${await lit()}`, /albedo/);

  await press(page, 'Pick a pixel');
  await pick(page, 200, 20);
  await drawerOf(page).getByText('← the depth of draw 1').click();
  await drawerOf(page).getByText('← gl_Position · the vertex stage').click();
  await eventually(async () => /gl_Position = /.test(await lit()), true);
});

test('a thumb can do it on a phone', onlyChromium('Firefox has no touch here'), async (t) => {
  const page = await open(t, PHONE);
  await openScene(page, 'bare#fates2');
  await page.getByRole('button', { name: 'Inspect a pixel' }).tap();
  await canvasOf(page).evaluate(() => globalThis.draw());
  await frozen(page);
  await pick(page, 216, 144, (...spot) => page.touchscreen.tap(...spot));
  await eventually(() => shownDraw(page), '7');
  for (const name of ['Pick a pixel', 'Download', 'Close']) {
    const box = await page.getByText(name, { exact: true }).boundingBox();
    assert.ok(box.x >= 0 && box.x + box.width <= PHONE.viewport.width, name);
    assert.ok(box.height >= 44, `${name} is ${box.height} high`);
  }
});
