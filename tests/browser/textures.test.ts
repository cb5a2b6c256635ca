// Textures of each kind in a page, and Shadertoy's own files in place of their stand-ins.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import {
  drop,
  linkOf,
  notices,
  picturePixel,
  pngOf,
  press,
  reload,
  valueOf,
  visit,
} from './editing.ts';
import { eventually, serve, useBrowser } from './harness.ts';

const open = useBrowser();
const server = await serve();
after(server.close);
const HOME = `${server.url}playground/`;
const SMALL = { viewport: { width: 900, height: 560 }, reducedMotion: 'reduce' } as const;

const input = (channel: number, ctype: string, id: number) => ({
  channel,
  ctype,
  id,
  sampler: { filter: 'nearest', wrap: 'clamp', vflip: 'false' },
});
const EXPORT = JSON.stringify({
  renderpass: [
    {
      type: 'image',
      inputs: [input(0, 'texture', 6), input(1, 'cubemap', 27), input(2, 'volume', 39)],
      code: `void mainImage(out vec4 color, vec2 pixel) {
        vec3 texel = vec3(texture(iChannel0, vec2(0)).r, texture(iChannel1, vec3(0, -1, 0)).g,
                          texture(iChannel2, vec3(0.75, 0.25, 0.75)).r);
        color = vec4(texel, 1);
      }`,
    },
  ],
});

/** Two by two by two bytes, in Shadertoy's format. */
function volumeOf(bytes: number[]): Buffer {
  const sizes = [2, 0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0];
  return Buffer.from([...Buffer.from('BIN\n'), ...sizes, 1, 0, 0, 0, ...bytes]);
}

test('Shadertoy’s files take the place of their stand-ins', async (t) => {
  const page = await open(t, SMALL);
  await visit(page, HOME);
  await drop(page, 'body', { 'export.json': EXPORT });
  const picker = (channel: number) => page.getByLabel(`Image of iChannel${channel}`);
  await eventually(() => picker(1).inputValue(), 'forest-blurred');
  const offered = await picker(2).locator('option').allTextContents();
  assert.deepEqual(offered.slice(1, -1), [
    'noise',
    'checker',
    'grey-noise-3d (stand-in)',
    'noise-3d',
  ]);

  const face = (at: number) =>
    [`0681c014${at ? `_${at}` : ''}.png`, pngOf(1, 1, [0, 17 * at, 0, 255])] as const;
  await drop(page, 'body', Object.fromEntries([face(0), face(1)]));
  await notices(page).filter({ hasText: 'Drop its six files together' }).waitFor();
  await drop(page, 'body', {
    ...Object.fromEntries([0, 1, 2, 3, 4, 5].map(face)),
    '27012b4e.bin': volumeOf([0, 0, 0, 0, 0, 102, 0, 0]),
  });
  await eventually(() => picker(2).inputValue(), '27012b4e.bin');
  await drop(page, '[data-sampler=iChannel0]', { 'mine.png': pngOf(1, 1, [255, 0, 0, 255]) });
  await eventually(() => picturePixel(page, 3, 3), [255, 51, 102, 255]);

  await page.getByLabel('Filter of iChannel1').selectOption('linear');
  await press(page, 'Reset');
  await eventually(() => page.getByLabel('Filter of iChannel1').inputValue(), 'nearest');
  await reload(page);
  await eventually(() => valueOf(page, 'texel'), [1, 0.2, 0.4]);
  await picker(0).selectOption('wood');
  await eventually(async () => (await valueOf(page, 'texel'))?.[0] === 1, false);
});

test('the GPU draws integer, shadow, sRGB and float textures', async (t) => {
  const page = await open(t, SMALL);
  const text = `#version 300 es
precision highp float;
uniform highp usampler2DArray numbers; // @texture grey.png
uniform highp samplerCubeShadow depths; // @texture grey.png
uniform highp sampler2D light; // @texture grey.png srgb
uniform highp sampler3D wide; // @texture grey.png float
out vec4 color;
void main() {
  float lit = texture(depths, vec4(1, 0, 0, 0.4)) - texture(depths, vec4(1, 0, 0, 0.6));
  color = vec4(float(texture(numbers, vec3(0)).r) / 255.0, texture(light, vec2(0)).g,
               lit * texture(wide, vec3(0)).b, 1);
}`;
  const images = { 'grey.png': pngOf(1, 1, [128, 128, 128, 255]).toString('base64') };
  await visit(page, HOME + linkOf(text, { images }));
  await eventually(() => picturePixel(page, 3, 3), [128, 55, 128, 255]);
  assert.deepEqual(await notices(page).allTextContents(), []);
});
