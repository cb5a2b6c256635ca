// Links and exports, each opened where it is meant to be opened.

import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { after, test } from 'node:test';
import { buildSync } from 'esbuild';
import type { Page } from 'playwright-core';
import { PNG } from 'pngjs';

import {
  drop,
  exported,
  linkOf,
  notices,
  picturePixel,
  pngOf,
  press,
  RAMP,
  SAMPLING,
  source,
  valueOf,
  visit,
} from './editing.ts';
import { assertNear, eventually, ROOT, serve, useBrowser } from './harness.ts';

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
  assert.equal((await shown(receiver)).line, 6);
  assert.deepEqual(
    [await valueOf(receiver, 'gain'), await valueOf(receiver, 'view')],
    [[3], await valueOf(page, 'view')],
  );
  assert.match((await source(receiver)) ?? '', /by A\. Painter/);
  assert.ok(!server.requests.some((path) => path.includes('leak')));
});

test('a link names the image that it leaves out, and its text causes no request', async (t) => {
  const page = await open(t, SMALL);
  await visit(page, HOME + linkOf(SAMPLING));
  await drop(page, 'body', { 'large.png': pngOf(100, 100, randomBytes(40_000)) });
  await eventually(() => page.getByLabel('Image of iChannel0').inputValue(), 'large.png');
  await press(page, 'Why?');
  const link = await exported(page, 'Link');
  assert.match(
    (await page.locator('.caution').allInnerTexts()).join('\n'),
    /large\.png.*left out.*\nThe open tool is left out/,
  );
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

const THREE_PAGE = `<!doctype html><script type="importmap">{"imports": {"three": "./three.js"}}</script>`;
const SHADERTOY_HEAD = `#version 300 es
precision highp float;
uniform vec3 iResolution; uniform float iTime; uniform vec4 iMouse;
out vec4 outColor;
void mainImage(out vec4 c, in vec2 f);
void main() { mainImage(outColor, gl_FragCoord.xy); }
`;

/** RGBA, bottom row first, over `background`. */
function drawInThree(page: Page, module: string, background: number[]): Promise<number[]> {
  return page.evaluate(
    async ([url, [red = 0, green = 0, blue = 0]]) => {
      const THREE = await import('three');
      const { createShaderMesh } = (await import(url)) as {
        createShaderMesh(): import('three').Mesh;
      };
      let loading: Promise<void> | undefined;
      THREE.DefaultLoadingManager.onStart = () =>
        (loading = new Promise((done) => (THREE.DefaultLoadingManager.onLoad = done)));
      const scene = new THREE.Scene().add(createShaderMesh());
      await loading;
      scene.background = new THREE.Color().setRGB(red, green, blue, THREE.SRGBColorSpace);
      const renderer = new THREE.WebGLRenderer();
      renderer.debug.onShaderError = (gl, program, vertex, fragment) => {
        throw new Error(
          [
            gl.getProgramInfoLog(program),
            gl.getShaderInfoLog(vertex),
            gl.getShaderInfoLog(fragment),
          ].join(),
        );
      };
      renderer.setSize(64, 32);
      renderer.render(scene, new THREE.PerspectiveCamera());
      const [gl, rgba] = [renderer.getContext(), new Uint8Array(4 * 64 * 32)];
      gl.readPixels(0, 0, 64, 32, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
      return [...rgba];
    },
    [module, background] as const,
  );
}

async function assertSamePicture(page: Page, rgba: number[]): Promise<void> {
  await page.locator('[part=stage].drawn:not(.drawing)').waitFor();
  const wanted = await page.locator('[part=picture]').evaluate((canvas: HTMLCanvasElement) => {
    const rows = Array.from({ length: 32 }, (_, y) => [
      ...(canvas.getContext('2d')?.getImageData(0, 31 - y, 64, 1).data ?? []),
    ]);
    return rows.flat();
  });
  assert.ok(new Set(wanted).size > 8, 'the picture is blank');
  const wrong = wanted.filter((part, at) => at % 4 < 3 && Math.abs(part - (rgba[at] ?? NaN)) > 2);
  assert.ok(
    rgba.length === wanted.length && wrong.length <= wanted.length / 200,
    `${wrong.length} channels differ`,
  );
}

test('exported code draws the same picture in three.js', async (t) => {
  const bundled = buildSync({
    stdin: { contents: "export * from 'three'", resolveDir: ROOT },
    bundle: true,
    format: 'esm',
    write: false,
  });
  server.files.set('three.js', bundled.outputFiles[0]?.text ?? '');
  server.files.set('three.html', THREE_PAGE);
  const page = await open(t, SMALL);
  const host = await page.context().newPage();
  await host.goto(`${server.url}three.html`);

  const fixtures = 'tests/authoring/shaders';
  const photo = pngOf(
    2,
    2,
    [255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 0, 255],
  ).toString('base64');
  const cases = [
    { paths: [`${fixtures}/toy.frag`], credit: 'B. Sculptor' },
    {
      paths: [`${fixtures}/old_style.frag`],
      credit: 'A. Painter',
      state: { textures: 'texture=photo.png linear repeat' },
    },
    {
      paths: [`${fixtures}/discarding.frag`],
      background: [0.2, 0.4, 0.6],
      state: { uniforms: 'lights[1].iTime=0.3' },
    },
    { paths: [`${fixtures}/leaning.frag`, `${fixtures}/leaning.vert`] },
  ];
  for (const { paths, credit = '', background = [0, 0, 0], state } of cases) {
    const main = basename(paths[0] ?? '');
    await t.test(main, async () => {
      const files = Object.fromEntries(
        paths.map((path) => [basename(path), readFileSync(join(ROOT, path), 'utf8')]),
      );
      await visit(
        page,
        HOME +
          linkOf('', {
            main,
            files,
            images: { 'photo.png': photo },
            state: { size: '64 32', time: '1.5', paused: '', ...state },
          }),
      );
      await press(page, 'Export');
      await press(page, 'three.js');
      const saving = page.locator('dialog.sharing [title$=".js"]').click();
      const [download] = await Promise.all([page.waitForEvent('download'), saving]);
      const code = readFileSync(await download.path(), 'utf8');
      assert.ok(code.includes(credit));
      server.files.set(`${main}.js`, code);
      await assertSamePicture(page, await drawInThree(host, `${server.url}${main}.js`, background));
    });
  }

  await t.test('and so does the recipe in the essay on ray marching', async () => {
    const essay = readFileSync(join(ROOT, 'essays/ray-marching.md'), 'utf8');
    server.files.set(
      'recipe.js',
      `import * as THREE from 'three';
      const fragmentShader = ${JSON.stringify(RAMP.replace(/^#version.*/, ''))};
      const renderer = { getDrawingBufferSize: (size) => size.set(64, 32) };
      const scene = new THREE.Group();
      ${/```js\n([^]*?)```/.exec(essay)?.[1]}
      export const createShaderMesh = () => scene;`,
    );
    const rgba = await drawInThree(host, `${server.url}recipe.js`, [0, 0, 0]);
    const at = 4 * (8 * 64 + 48);
    assertNear(rgba.slice(at, at + 3), [0.25 * 255, (48.5 / 64) * 255, (8.5 / 32) * 255], 1);
  });

  await t.test('and the Shadertoy export in plain WebGL2', async () => {
    const fragment = SHADERTOY_HEAD + (await exported(page, 'Shadertoy'));
    const rgba = await host.evaluate((text) => {
      const gl = new OffscreenCanvas(64, 32).getContext('webgl2', { antialias: false });
      if (!gl) return [];
      const program = gl.createProgram();
      const vertex =
        '#version 300 es\nvoid main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }';
      for (const [type, code] of [
        [gl.VERTEX_SHADER, vertex],
        [gl.FRAGMENT_SHADER, text],
      ] as const) {
        const shader = gl.createShader(type) as WebGLShader;
        gl.shaderSource(shader, code);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
      }
      gl.linkProgram(program);
      gl.useProgram(program);
      gl.uniform3f(gl.getUniformLocation(program, 'iResolution'), 64, 32, 1);
      gl.uniform1f(gl.getUniformLocation(program, 'iTime'), 1.5);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      const pixels = new Uint8Array(4 * 64 * 32);
      gl.readPixels(0, 0, 64, 32, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      return [...pixels];
    }, fragment);
    await assertSamePicture(page, rgba);
    assert.notDeepEqual(await picturePixel(page, 32, 10), [0, 0, 0, 255]);
  });
});
