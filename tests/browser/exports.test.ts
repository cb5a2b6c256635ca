// Exported code, each drawn where it is meant to be drawn and compared with the figure's picture.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { buildSync } from 'esbuild';
import type { Page } from 'playwright-core';

import { exported, linkOf, pngOf, press, RAMP, visit } from './editing.ts';
import { assertNear, ROOT, serve, useBrowser } from './harness.ts';

const open = useBrowser();
const server = await serve();
after(server.close);
const HOME = `${server.url}playground/`;
const SMALL = { viewport: { width: 900, height: 560 } };

const THREE_PAGE = `<!doctype html><script type="importmap">{"imports": {"three": "./three.js"}}</script>`;
const SHADERTOY_HEAD = `#version 300 es
precision highp float;
uniform vec3 iResolution; uniform float iTime; uniform int iFrame;
out vec4 outColor;
void mainImage(out vec4 c, in vec2 f);
void main() { mainImage(outColor, gl_FragCoord.xy); }
`;

/** Something to do before a drawing: hold the clock at a frame, tap or hold a key, or set a uniform. */
interface Step {
  frame: number;
  keys?: [type: string, keyCode: number][];
  uniforms?: Record<string, number>;
}

/** RGBA, bottom row first. The scene has a background of its own, which must not show. */
function drawInThree(page: Page, module: string, steps: Step[] = []): Promise<number[]> {
  return page.evaluate(
    async ([url, steps]) => {
      const THREE = await import('three');
      const { createShaderMesh } = (await import(url)) as {
        createShaderMesh(): import('three').Mesh;
      };
      let loading: Promise<void> | undefined;
      THREE.DefaultLoadingManager.onStart = () =>
        (loading = new Promise((done) => (THREE.DefaultLoadingManager.onLoad = done)));
      const mesh = createShaderMesh();
      const scene = new THREE.Scene().add(mesh);
      await loading;
      scene.background = new THREE.Color('lime');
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
      for (const { frame, keys = [], uniforms = {} } of steps) {
        mesh.userData.time = frame / 60;
        for (const [type, keyCode] of keys) dispatchEvent(new KeyboardEvent(type, { keyCode }));
        for (const [name, value] of Object.entries(uniforms))
          Object.assign((mesh.material as import('three').ShaderMaterial).uniforms[name] ?? {}, {
            value,
          });
        renderer.render(scene, new THREE.PerspectiveCamera());
      }
      renderer.render(scene, new THREE.PerspectiveCamera());
      const [gl, rgba] = [renderer.getContext(), new Uint8Array(4 * 64 * 32)];
      gl.readPixels(0, 0, 64, 32, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
      return [...rgba];
    },
    [module, steps] as const,
  );
}

/** In plain WebGL2, under what Shadertoy puts above it, 1.5 seconds in. */
function drawAsShadertoy(page: Page, imageTab: string): Promise<number[]> {
  return page.evaluate((text) => {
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
      if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS))
        throw new Error(`${gl.getShaderInfoLog(shader)}`);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    gl.uniform3f(gl.getUniformLocation(program, 'iResolution'), 64, 32, 1);
    gl.uniform1f(gl.getUniformLocation(program, 'iTime'), 1.5);
    gl.uniform1i(gl.getUniformLocation(program, 'iFrame'), 90);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    const pixels = new Uint8Array(4 * 64 * 32);
    gl.readPixels(0, 0, 64, 32, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return [...pixels];
  }, SHADERTOY_HEAD + imageTab);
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

test('exported code draws the same picture in three.js and on Shadertoy', async (t) => {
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
  // Shadertoy's images are its own, and it has no meshes.
  const cases = [
    { names: ['toy.frag'], credit: 'B. Sculptor', onlyThree: true },
    {
      names: ['old_style.frag'],
      credit: 'A. Painter',
      onlyThree: true,
      state: { textures: 'texture=photo.png linear repeat noflip' },
    },
    { names: ['discarding.frag'], state: { uniforms: 'lights[1].iTime=0.3' } },
    { names: ['leaning.frag', 'leaning.vert'] },
    { names: ['choices.frag'], credit: 'C. Chooser' },
    { names: ['golf.frag'] },
    { names: ['stripes.wgsl'], credit: 'W. Weaver' },
    { names: ['bevy_ball.wgsl'], onlyThree: true },
    { names: ['desktop_liberties.frag'], credit: 'F. Desk' },
    ...['material', 'insides', 'sparks'].map((name) => ({
      names: [`${name}.frag`, `${name}.vert`],
      folder: 'tests/authoring/meshes',
      credit: '',
      onlyThree: true,
      state: name === 'sparks' ? {} : { uniforms: 'camera=0.5,0.3,3.5' },
    })),
    { names: ['layered.frag'], folder: 'tests/browser/shaders', onlyThree: true },
    {
      names: ['blocks.frag'],
      state: { uniforms: 'shift=0.2,0.1; turn=0,1,-1,0; named.gain=-0.2' },
    },
  ];
  for (const { names, folder = fixtures, credit = '', onlyThree, state } of cases) {
    const [main = ''] = names;
    await t.test(main, async () => {
      const files = Object.fromEntries(
        names.map((name) => [name, readFileSync(join(ROOT, folder, name), 'utf8')]),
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
      await assertSamePicture(page, await drawInThree(host, `${server.url}${main}.js`));
      if (onlyThree) return;
      await assertSamePicture(page, await drawAsShadertoy(host, await exported(page, 'Shadertoy')));
    });
  }

  const passFile = (name: string) =>
    readFileSync(join(ROOT, 'tests/authoring/passes', name), 'utf8');
  const passFiles = (...names: string[]) =>
    Object.fromEntries(names.map((name) => [name, passFile(name)]));
  const visitPasses = (files: Record<string, string>, state: Record<string, string>) =>
    visit(
      page,
      HOME +
        linkOf('', {
          main: Object.keys(files)[0] ?? '',
          files,
          state: { size: '64 32', paused: '', ...state },
        }),
    );
  const assertSameInThree = async (name: string, steps: Step[]) => {
    server.files.set(`${name}.js`, await exported(page, 'three.js'));
    await assertSamePicture(page, await drawInThree(host, `${server.url}${name}.js`, steps));
  };

  await t.test('with buffers, at a frame that it comes back to', async () => {
    await visitPasses(passFiles('tabs.frag', 'shared.glsl', 'drift.frag', 'echo.frag'), {
      frame: '5',
      uniforms: 'echo=2',
      textures: 'Buffer A:iChannel1=Buffer B linear clamp',
      input: '3 set gain 0.5',
    });
    await assertSameInThree('tabs', [
      { frame: 9 },
      { frame: 2, uniforms: { gain: 1 } },
      { frame: 5, uniforms: { gain: 0.5 } },
    ]);

    assert.match(await exported(page, 'Shadertoy'), /E\. Sharer[^]*gain = 0\.5/);
    const tabs = page.getByRole('group', { name: 'Tab', exact: true }).getByRole('button');
    assert.deepEqual(await tabs.allInnerTexts(), ['Common', 'Buffer A', 'Buffer B', 'Image']);
    await tabs.nth(1).click();
    assert.match(await page.getByRole('textbox', { name: 'Shadertoy' }).inputValue(), /discard/);
    assert.deepEqual(await page.locator('dialog.sharing li').allInnerTexts(), [
      'Set iChannel0 to Buffer A: nearest, clamp.',
      'Set iChannel1 to Buffer B: linear, clamp.',
    ]);
    await exported(page, 'GLSL');
    assert.match(await page.locator('dialog .caution').innerText(), /leaves out.*drift\.frag/);
  });

  await t.test('with glslViewer’s passes, one of them half the size', async () => {
    const text = passFile('viewer.frag').replace('u_buffer0;', 'u_buffer0; // 0.5');
    await visitPasses({ 'viewer.frag': text }, { frame: '5' });
    await assertSameInThree('viewer', [{ frame: 5 }]);
  });

  await t.test('with twigl’s backbuffer, which is a frame old', async () => {
    await visitPasses(
      { 'trail.frag': 'o=texture(b,FC.xy/r)+vec4(FC.xy/r,f/5.,1)*.1;' },
      { frame: '5' },
    );
    await assertSameInThree('trail', [{ frame: 5 }]);
  });

  await t.test('with a cube map', async () => {
    await visitPasses(passFiles('sky.frag', 'faces.frag'), {});
    await assertSameInThree('sky', [{ frame: 0 }]);
  });

  await t.test('with the keyboard', async () => {
    const files = {
      'keys.frag': `#pragma fragscope pass "Buffer A" "count.frag"
        #pragma fragscope channel 0 "Buffer A"
        void mainImage(out vec4 c, vec2 p) { c = texelFetch(iChannel0, ivec2(p), 0); }`,
      'count.frag': `#pragma fragscope channel 0 "Buffer A"
        #pragma fragscope channel 1 keyboard
        void mainImage(out vec4 c, vec2 p) {
          float key = texelFetch(iChannel1, ivec2(65 + int(p.x) / 32, int(p.y) / 11), 0).x;
          c = texelFetch(iChannel0, ivec2(p), 0) + key * vec4(0.15, p / 400.0, 0);
        }`,
    };
    const input = '1 press A; 3 release A; 3 press B; 4 release B; 5 press A';
    await visitPasses(files, { frame: '6', input });
    await assertSameInThree('keys', [
      { frame: 0 },
      { frame: 2, keys: [['keydown', 65]] },
      {
        frame: 4,
        keys: [
          ['keyup', 65],
          ['keydown', 66],
          ['keyup', 66],
        ],
      },
      { frame: 6, keys: [['keydown', 65]] },
    ]);
  });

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
    const rgba = await drawInThree(host, `${server.url}recipe.js`);
    const at = 4 * (8 * 64 + 48);
    assertNear(rgba.slice(at, at + 3), [0.25 * 255, (48.5 / 64) * 255, (8.5 / 32) * 255], 1);
  });

  await t.test('and code that cannot be made to compile is refused with the reason', async () => {
    const text = `void mainImage(out vec4 c, in vec2 p) {
      struct Own { float x; };
      c = vec4((p.x > 1.0 ? Own(0.0) : Own(1.0)).x);
    }`;
    await visit(page, HOME + linkOf(text));
    await press(page, 'Export');
    await press(page, 'Shadertoy');
    assert.match(
      await page.locator('dialog [role=alert]').innerText(),
      /refuses '\?:'.*Own\(0.0\)/,
    );
  });
});
