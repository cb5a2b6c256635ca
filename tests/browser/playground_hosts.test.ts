// Other hosts' shaders, and pairs of stages, as they are pasted or dropped on the playground.

import assert from 'node:assert/strict';
import { after, test, type TestContext } from 'node:test';
import type { Page } from 'playwright-core';

import {
  codeLine,
  draftTexts,
  drop,
  linkOf,
  notices,
  paste,
  picturePixel,
  press,
  RAMP,
  reload,
  source,
  valueOf,
  visit,
} from './editing.ts';
import { eventually, onlyChromium, serve, useBrowser } from './harness.ts';

const open = useBrowser();
const server = await serve();
after(server.close);

const CLIPBOARD = onlyChromium('only it lets a test write to the clipboard');

const VERTEX = `attribute vec3 aPosition;
varying float green;
void main() {
  green = 0.4;
  gl_Position = vec4(aPosition.xy * 2.0 - 1.0, 0.0, 1.0);
}
`;

/** Its green is 102 only if the vertex shader is in use. */
const fragmentWith = (red: number) => `precision mediump float;
varying float green;
void main() { gl_FragColor = vec4(${red}.0 / 255.0, green, 0.0, 1.0); }
`;

async function playground(t: TestContext): Promise<Page> {
  const page = await open(t, { viewport: { width: 900, height: 600 }, reducedMotion: 'reduce' });
  await visit(page, `${server.url}playground/${linkOf(RAMP)}`);
  return page;
}

const paints = (page: Page, rgb: number[]) =>
  eventually(() => picturePixel(page, 2, 2), [...rgb, 255]);

async function pasteBeside(page: Page, text: string): Promise<void> {
  await page.evaluate(() => (document.activeElement as HTMLElement | null)?.blur());
  await paste(page, text);
}

const told = (page: Page, text: string) => notices(page).filter({ hasText: text }).waitFor();

test('shaders of other hosts are pasted as they are', CLIPBOARD, async (t) => {
  const page = await playground(t);
  await pasteBeside(page, 'o.r=.2;o.g=FC.z*.8;');
  await paints(page, [51, 102, 0]);
  await pasteBeside(
    page,
    `shader_type canvas_item;
uniform float level : hint_range(0, 1) = 0.6;
void fragment() { COLOR = vec4(level, step(0.5, UV.y), 0, 1); }`,
  );
  await paints(page, [153, 255, 0]);
  await page.getByRole('slider', { name: 'level' }).fill('0.2');
  await paints(page, [51, 255, 0]);
  await pasteBeside(page, `#shader vertex\n${VERTEX}#shader fragment\n${fragmentWith(7)}`);
  await paints(page, [7, 102, 0]);
  await press(page, 'Vertex');
  await eventually(() => valueOf(page, 'green'), [0.4]);

  const before = await source(page);
  await pasteBeside(page, 'float4 shade(float2 uv : TEXCOORD0) : SV_Target { return 1; }');
  await told(page, 'That text is HLSL');
  await pasteBeside(page, 'Here is the thing that I told you about.');
  await told(page, 'seems to be prose');
  assert.equal(await source(page), before);
  assert.equal((await draftTexts(page)).length, 3);
});

test('two stages are pasted in either order, and nothing is lost', CLIPBOARD, async (t) => {
  const page = await playground(t);
  await pasteBeside(page, VERTEX);
  await told(page, 'its fragment shader next');
  await paints(page, [153, 153, 153]);
  await reload(page);
  await pasteBeside(page, fragmentWith(1));
  await paints(page, [1, 102, 0]);

  await pasteBeside(page, fragmentWith(2));
  await codeLine(page, '2.0 / 255.0').click();
  await paste(page, VERTEX);
  await paints(page, [2, 102, 0]);
  const named = (red: number) => `${fragmentWith(red)}#pragma fragscope vertex "shader.vert"\n`;
  assert.deepEqual(await draftTexts(page), [named(1), named(2)]);
});

test('two stages are dropped together, or one after the other', async (t) => {
  const page = await playground(t);
  await drop(page, 'frag-scope', { 'one.glsl': VERTEX, 'two.glsl': fragmentWith(3) });
  await paints(page, [3, 102, 0]);
  await drop(page, 'frag-scope', { 'b.vsh': VERTEX });
  await paints(page, [153, 153, 153]);
  await drop(page, 'frag-scope', { 'b.fsh': fragmentWith(4) });
  await paints(page, [4, 102, 0]);
  assert.equal((await draftTexts(page)).length, 2);
});

test('a newer fragment shader stays paired, dropped or pasted over', CLIPBOARD, async (t) => {
  const page = await playground(t);
  await drop(page, 'frag-scope', { 'a.vert': VERTEX, 'a.frag': fragmentWith(1) });
  await paints(page, [1, 102, 0]);
  await drop(page, 'frag-scope', { 'a.frag': fragmentWith(2) });
  await paints(page, [2, 102, 0]);
  await codeLine(page, 'void main').click();
  await page.keyboard.press('ControlOrMeta+a');
  await paste(page, fragmentWith(3));
  await paints(page, [3, 102, 0]);
});
