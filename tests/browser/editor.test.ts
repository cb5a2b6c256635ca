// "Edit" on a figure in anyone's page.

import assert from 'node:assert/strict';
import { after, test, type TestContext } from 'node:test';
import type { BrowserContextOptions } from 'playwright-core';

import {
  codeLine,
  draftTexts,
  notices,
  picturePixel,
  press,
  RAMP,
  reload,
  source,
  typeAfter,
  valueBeside,
  valueOf,
  visit,
} from './editing.ts';
import {
  eventually,
  frames,
  onlyChromium,
  PHONE,
  serve,
  touchDrag,
  useBrowser,
} from './harness.ts';

const open = useBrowser();
const server = await serve();
after(server.close);
server.headers['content-security-policy'] =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
server.files.set('ramp.frag', RAMP.replaceAll('\n', '\r\n'));
server.files.set(
  'page.html',
  `<!doctype html><meta name="viewport" content="width=device-width"><script type="module" src="fragscope.js"></script>
   <frag-scope src="ramp.frag" size="64 32" pixel="0.26 0.52"></frag-scope>`,
);

async function editor(t: TestContext, options?: BrowserContextOptions) {
  const page = await open(t, options);
  const refused: string[] = [];
  page.on(
    'console',
    (message) => /Content Security Policy/.test(message.text()) && refused.push(message.text()),
  );
  t.after(() => assert.deepEqual(refused, []));
  server.requests.length = 0;
  await visit(page, `${server.url}page.html`);
  assert.ok(!server.requests.includes('fragscope-editor.js'));
  await press(page, 'Edit');
  await page.locator('.cm-content').waitFor();
  return page;
}

test('values, the chosen line and the picture hold through edits and errors', async (t) => {
  const page = await editor(t);
  const line = () => page.evaluate(() => document.querySelector('frag-scope')?.line);
  await t.test('code is coloured, with values beside it', async () => {
    assert.equal(await codeLine(page, 'float level').locator('.keyword').textContent(), 'float');
    assert.equal(await codeLine(page, 'vec2 uv').locator('.uniform').textContent(), 'resolution');
    // Pixel (16, 16) of 64 by 32.
    await eventually(
      async () => (await valueBeside(page, 'vec2 uv'))?.split(/\s+/),
      ['0.258', '0.516'],
    );
  });
  await t.test('an edit reaches the values and the picture', async () => {
    await typeAfter(page, 'float level', ' level *= 4.0;');
    await eventually(() => valueOf(page, 'level'), [1]);
    await eventually(async () => (await picturePixel(page, 0, 0))[0], 255);
  });
  await t.test('an error shows in place, over the last picture and its values', async () => {
    await typeAfter(page, 'void main', '\nfloat wrong = 1;');
    assert.match(await page.locator('.fault.error').innerText(), /1\.0/);
    assert.ok(await codeLine(page, 'wrong').locator('.underlined').count());
    assert.equal((await picturePixel(page, 0, 0))[0], 255);
    assert.match((await valueBeside(page, 'vec2 uv')) ?? '', /0\.258/);
    assert.equal(await valueBeside(page, 'wrong'), undefined);
    assert.equal(await page.locator('.editor.stale').count(), 1);
  });
  await t.test('undo mends it', async () => {
    while (
      (await codeLine(page, 'void main').evaluate((each) =>
        each.nextElementSibling?.textContent.includes('uv'),
      )) !== true
    ) {
      await page.keyboard.press('Control+Z');
    }
    await page.locator('.fault').waitFor({ state: 'detached' });
  });
  await t.test('the chosen line follows its code', async () => {
    await page.locator('.values .row', { hasText: '0.258' }).first().click();
    assert.equal(await line(), 6);
    await typeAfter(page, 'out vec4', '\n\n// Two lines more.');
    await eventually(line, 8);
    assert.match(await page.locator('.cm-line.chosen').innerText(), /vec2 uv/);
  });
});

test('completion, help and numbers', async (t) => {
  const page = await editor(t);
  const options = page.locator('.cm-tooltip-autocomplete');
  await t.test('dragging a number is one step to undo', async () => {
    const box = await page.locator('.editor .number', { hasText: '0.25' }).boundingBox();
    assert.ok(box);
    await page.mouse.move(box.x + 10, box.y + 6);
    await page.mouse.down();
    await page.mouse.move(box.x + 60, box.y + 6, { steps: 5 });
    await page.mouse.up();
    await eventually(() => valueOf(page, 'level'), [0.5]);
    await press(page, 'Undo');
    await eventually(() => valueOf(page, 'level'), [0.25]);
    await page.mouse.click(box.x + 10, box.y + 6);
    await page.keyboard.press('Alt+ArrowDown');
    await eventually(() => valueOf(page, 'level'), [0.24]);
  });
  await t.test('a name under the pointer shows its value and its help', async () => {
    await page.locator('.editor .uniform', { hasText: 'resolution' }).last().hover();
    assert.match(
      await page.locator('.cm-tooltip-hover').innerText(),
      /64\.0+\s+32\.0+[^]*uniform vec2 resolution/,
    );
  });
  await t.test('a built-in completes, with help', async () => {
    await typeAfter(page, 'float level', '\nlevel = smooths');
    assert.match(
      await options.locator('.cm-completionInfo').innerText(),
      /smoothstep\(genType edge0/,
    );
    await options.getByRole('option').first().click();
    await page.keyboard.type('(0.0, 1.0, 0.5');
    await page.locator('.hint', { hasText: 'smoothstep(' }).waitFor();
    await page.keyboard.type(');');
    await eventually(() => valueOf(page, 'level'), [0.5]);
  });
  await t.test('a library function brings its include', async () => {
    await page.keyboard.type('\nlevel = sdCirc');
    await options.locator('.cm-completionInfo', { hasText: 'A circle about the origin' }).waitFor();
    await options.getByRole('option').first().click();
    await page.keyboard.type('(vec2(3.0, 4.0), 1.0);');
    await eventually(() => valueOf(page, 'level'), [4]);
    assert.match((await source(page)) ?? '', /precision highp float;\n#include <sdf2d.glsl>\n/);
  });
});

test('an edited figure is the reader’s version until the original is asked for', async (t) => {
  const page = await editor(t);
  const bar = page.locator('[part=version]');
  await typeAfter(page, 'float level', ' level += 0.5;');
  await reload(page);
  assert.deepEqual(await valueOf(page, 'level'), [0.75]);
  assert.match(await bar.innerText(), /Your version/);

  await press(page, 'Restore the original');
  await eventually(() => valueOf(page, 'level'), [0.25]);
  await press(page, 'Undo');
  await eventually(() => valueOf(page, 'level'), [0.75]);

  await press(page, 'Restore the original');
  await reload(page);
  assert.deepEqual(await valueOf(page, 'level'), [0.25]);
  await press(page, 'Edit');
  await typeAfter(page, 'float level', ' level = 0.125;');
  assert.equal((await draftTexts(page)).length, 2);
  await bar.getByRole('combobox').selectOption({ index: 1 });
  await eventually(() => valueOf(page, 'level'), [0.75]);

  // Out of the page and back, with the editor open.
  await page.evaluate(async () => {
    const figure = document.querySelector('frag-scope');
    figure?.remove();
    await new Promise(requestAnimationFrame);
    if (figure) document.body.append(figure);
    await figure?.ready;
  });
  await eventually(
    () => valueBeside(page, 'float level').then((text) => text?.includes('0.750')),
    true,
  );
});

test('a half-typed endless loop is stopped, and typing goes on', async (t) => {
  const page = await editor(t);
  await typeAfter(page, 'float level', '\nwhile (level < 2.0) level += 0.0;');
  await notices(page).filter({ hasText: 'At line 8, the loop may be endless' }).waitFor();
  await page.keyboard.press('Backspace');
  await page.keyboard.type(' + 1.0;');
  await eventually(() => valueOf(page, 'level'), [2.25]);
});

test(
  'on a phone the values are under their lines, and a finger drags a number',
  onlyChromium('it needs a touch screen'),
  async (t) => {
    const page = await editor(t, PHONE);
    await eventually(() => valueBeside(page, 'float level'), '0.250');
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
    const number = page.locator('.editor .number', { hasText: '0.25' });
    await number.scrollIntoViewIfNeeded();
    const box = await number.boundingBox();
    assert.ok(box);
    await touchDrag(page, [
      [box.x + 10, box.y + 6],
      [box.x + 90, box.y + 6],
    ]);
    await eventually(() => valueOf(page, 'level'), [0.65]);
  },
);

test('typing at the end of a faulty line, or the start of the next, keeps the line break', async (t) => {
  const page = await editor(t);
  await typeAfter(page, 'float level', ' float z = lev');
  await eventually(() => page.locator('.fault').count(), 2);
  await page.keyboard.type('el;');
  const mended = RAMP.replace('0.25;', '0.25; float z = level;');
  await eventually(() => source(page), mended);

  await page.keyboard.type(' z = y;');
  await eventually(() => page.locator('.fault').count(), 1);
  await page.keyboard.press('ArrowRight');
  await page.keyboard.type('//');
  await eventually(() => source(page), mended.replace('level;\n', 'level; z = y;\n//'));
});

test('the editor opens at the listed lines, and keeps its place through an error', async (t) => {
  server.files.set('long.frag', RAMP.replace('void main', `${'//\n'.repeat(60)}void main`));
  server.files.set(
    'long.html',
    `<!doctype html><script type="module" src="fragscope.js"></script>
     <frag-scope src="long.frag" size="64 32" lines="main"></frag-scope>`,
  );
  const page = await open(t);
  await visit(page, `${server.url}long.html`);
  await press(page, 'Edit');
  const isInSight = () =>
    codeLine(page, 'float level').evaluate((line) => {
      const { top, bottom } = line.getBoundingClientRect();
      const pane = line.closest('.cm-scroller')?.getBoundingClientRect();
      return !!pane && top >= pane.top && bottom <= pane.bottom;
    });
  await eventually(isInSight, true);
  await typeAfter(page, 'float level', ' z = y;');
  await page.locator('.fault').first().waitFor();
  assert.ok(await isInSight());
  await page.setViewportSize({ width: 1200, height: 800 });
  await frames(page, 4);
  assert.ok(await isInSight());
});
