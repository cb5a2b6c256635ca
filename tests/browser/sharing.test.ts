// Links, snippets and pictures, each opened where it is meant to be opened.

import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import type { Page } from 'playwright-core';
import { PNG } from 'pngjs';

import {
  drop,
  exported,
  linkOf,
  notices,
  pngOf,
  press,
  RAMP,
  SAMPLING,
  source,
  valueOf,
  visit,
} from './editing.ts';
import { assertNear, eventually, serve, useBrowser } from './harness.ts';

const open = useBrowser();
const server = await serve();
after(server.close);
const HOME = `${server.url}playground/`;
const SMALL = { viewport: { width: 900, height: 560 } };

const MOVING = `// <img src="leak.png"> </script> <!-- by A. Painter
uniform vec3 view; // @view
uniform float gain; // <b>bold</b> @range 0 10 @default 1
void mainImage(out vec4 color, in vec2 pixel) {
  vec2 p = pixel / iResolution.xy / view.z + view.xy;
  float level = gain * iTime + iMouse.x + float(iFrame);
  color = vec4(p, level, 1.0);
}
`;

function shown(page: Page) {
  return page.evaluate(() => {
    const figure = document.querySelector('frag-scope');
    const { pixel, line, frameSize } = figure ?? {};
    return { pixel, line, frameSize, steps: pixel && figure?.probe(pixel.x, pixel.y).steps };
  });
}

test('the receiver of a link or a snippet sees the sender’s values', async (t) => {
  const page = await open(t, SMALL);
  await visit(page, HOME + linkOf(MOVING, { title: '"><img src=leak.png>', state: {} }));
  await page.getByRole('slider', { name: 'gain' }).fill('3');
  await page.getByRole('button', { name: /^Zoom in/ }).click();
  await press(page, 'Drag mouse');
  await page.locator('[part=stage]').click({ position: { x: 100, y: 200 } });
  await page.locator('.cm-lineNumbers').getByText('6', { exact: true }).click();
  const link = await exported(page, 'Link');
  const sent = await shown(page);
  assert.equal(sent.line, 6);
  assert.ok(((await valueOf(page, 'level'))?.[0] ?? 0) > 100);

  const receiver = await open(t, { viewport: { width: 500, height: 700 }, deviceScaleFactor: 2 });
  await visit(receiver, link);
  assert.deepEqual(await shown(receiver), sent);
  assert.equal(await source(receiver), MOVING);

  server.files.set('framed.html', `<!doctype html>${await exported(page, 'Iframe')}`);
  await receiver.goto(`${server.url}framed.html`);
  await receiver.frameLocator('iframe').locator('[part=banner]', { hasText: 'level' }).waitFor();

  server.files.set(
    'blog.html',
    `<!doctype html><meta charset="utf-8">${await exported(page, 'Embed')}`,
  );
  await visit(receiver, `${server.url}blog.html`);
  assert.deepEqual(await shown(receiver), sent);
  assert.match((await source(receiver)) ?? '', /by A\. Painter/);
  assert.ok(!server.requests.some((path) => path.includes('leak')));
});

test('a link that leaves an image out offers the file, and its text causes no request', async (t) => {
  const page = await open(t, SMALL);
  await visit(page, HOME + linkOf(SAMPLING));
  const large = pngOf(100, 100, randomBytes(40_000));
  await drop(page, 'body', { 'large.png': large });
  await eventually(() => page.getByLabel('Image of iChannel0').inputValue(), 'large.png');
  await press(page, 'Why?');
  const link = await exported(page, 'Link');
  assert.match(
    (await page.locator('.caution').allInnerTexts()).join('\n'),
    /large\.png.*left out.*\nThe open tool is left out/,
  );
  const saving = press(page, 'Download the file');
  const [download] = await Promise.all([page.waitForEvent('download'), saving]);
  const { images } = JSON.parse(readFileSync(await download.path(), 'utf8'));
  assert.equal(images['large.png'], large.toString('base64'));
  await visit(page, link);
  await notices(page).filter({ hasText: 'The link left out large.png' }).waitFor();

  await visit(
    page,
    HOME +
      linkOf(
        'uniform sampler2D a; // @texture leak.png\n#include "leak.glsl"\n<img src="leak.gif">',
      ),
  );
  await page.locator('.fault', { hasText: 'leak.glsl' }).waitFor();
  assert.ok(!server.requests.some((path) => path.includes('leak')));
});

test('the PNG is the picture, at the chosen size', async (t) => {
  const page = await open(t, SMALL);
  await visit(page, HOME + linkOf(RAMP));
  await page.getByLabel('Size in pixels').selectOption('64 64');
  await press(page, 'Export');
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download')]);
  const { width, height, data } = PNG.sync.read(readFileSync(await download.path()));
  assert.deepEqual([width, height], [64, 64]);
  // The top left pixel is (0, 63).
  assertNear(
    [...data.subarray(0, 4)],
    [0.25, 0.5 / 64, 63.5 / 64, 1].map((part) => part * 255),
    1,
  );
});
