// What playing a shader with buffers costs in Chromium, against a bare WebGL2 page; and what its
// history holds after an hour.

import type { Browser, Page } from 'playwright-core';

import type { FragScope } from '../../web/element/element.ts';
import { launch, serve, type Server } from '../browser/harness.ts';
import { bundleOf, PASS_SOURCES, type Tabs } from './pass_sources.ts';
import { median } from './median.ts';

type Row = (...cells: string[]) => void;

const [WIDTH, HEIGHT] = [800, 450];
const ROUNDS = 7;
const ROUND_MS = 1500;
const TARGET = 1.3;
const HOUR_FRAMES = 60 * 60 * 60;
const HISTORY_MEGABYTES = 8;

/** Runs in the page. It draws each pass once an animation frame, and gives a frame's milliseconds. */
function startBarePage({ tabs, width, height }: { tabs: Tabs; width: number; height: number }) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  document.body.append(canvas);
  const gl = canvas.getContext('webgl2', { antialias: false, depth: false })!;
  gl.getExtension('EXT_color_buffer_float');
  gl.getExtension('OES_texture_float_linear');
  const target = () => {
    const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32F, width, height);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
      gl.texParameteri(gl.TEXTURE_2D, axis, gl.CLAMP_TO_EDGE);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    return { texture, framebuffer };
  };
  const passes = Object.entries(tabs).map(([name, code]) => {
    const program = gl.createProgram();
    const stages = {
      [gl.VERTEX_SHADER]: `void main() {
        gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0, 0, 1); }`,
      [gl.FRAGMENT_SHADER]: `precision highp float;
        uniform vec3 iResolution; uniform vec4 iMouse; uniform float iTime; uniform int iFrame;
        uniform highp sampler2D iChannel0, iChannel1, iChannel2;
        ${code}
        out vec4 result;
        void main() { mainImage(result, gl_FragCoord.xy); ${name === 'Image' ? 'result.a = 1.0;' : ''} }`,
    };
    for (const [stage, text] of Object.entries(stages)) {
      const shader = gl.createShader(+stage)!;
      gl.shaderSource(shader, `#version 300 es\n${text}`);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`${name} did not link`);
    gl.useProgram(program);
    const at = (uniform: string) => gl.getUniformLocation(program, uniform);
    gl.uniform3f(at('iResolution'), width, height, 1);
    for (const unit of [0, 1, 2]) gl.uniform1i(at(`iChannel${unit}`), unit);
    const targets = name === 'Image' ? [] : [target(), target()];
    return { program, targets, time: at('iTime'), frame: at('iFrame') };
  });
  let frame = 0;
  const draw = () => {
    for (const { program, targets, ...places } of passes) {
      passes.forEach((read, unit) => {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D, read.targets[0]?.texture ?? null);
      });
      gl.bindFramebuffer(gl.FRAMEBUFFER, targets.reverse()[0]?.framebuffer ?? null);
      gl.useProgram(program);
      gl.uniform1f(places.time, frame / 60);
      gl.uniform1i(places.frame, frame);
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    }
    frame++;
  };
  return async (ms: number) => {
    const [start, first] = [performance.now(), frame];
    while (performance.now() < start + ms) await new Promise(requestAnimationFrame).then(draw);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return (performance.now() - start) / (frame - first);
  };
}

/** Likewise. */
async function timeFigure(figure: FragScope, ms: number) {
  const [start, first] = [performance.now(), figure.time];
  figure.playing = true;
  await new Promise((resolve) => setTimeout(resolve, ms));
  const each = (performance.now() - start) / (60 * (figure.time - first));
  figure.playing = false;
  // The GPU's run of the paused pixel would take its time from the other page.
  await new Promise((resolve) => setTimeout(resolve, 700));
  return each;
}

async function openFigure(page: Page, server: Server, tabs: Tabs, attributes: string) {
  server.files.set(
    'figure.html',
    `<!doctype html><script type="module" src="fragscope.js"></script>
     <frag-scope paused ${attributes}></frag-scope>`,
  );
  await page.goto(`${server.url}figure.html`);
  await page.evaluate(() => customElements.whenDefined('frag-scope'));
  return page.evaluateHandle(async (bundle) => {
    const figure = document.querySelector('frag-scope')!;
    figure.setBundle(bundle);
    await figure.ready;
    return figure;
  }, bundleOf(tabs));
}

const newPage = (browser: Browser) => browser.newPage({ viewport: { width: 1500, height: 800 } });

export async function playing(row: Row): Promise<void> {
  console.log(`A frame of ${WIDTH}×${HEIGHT} while buffers play (target: ${TARGET} or less)`);
  row('', 'bare ms', 'figure ms', 'ratio');
  const [server, browser] = [await serve(), await launch()];
  for (const [name, tabs] of Object.entries(PASS_SOURCES)) {
    const [barePage, figurePage] = [await newPage(browser), await newPage(browser)];
    const bare = await barePage.evaluateHandle(startBarePage, {
      tabs,
      width: WIDTH,
      height: HEIGHT,
    });
    // Like the bare canvas, its picture is shown one to one.
    const attributes = `size="${WIDTH} ${HEIGHT}" style="--fragscope-picture-width: ${WIDTH}px"`;
    const figure = await openFigure(figurePage, server, tabs, attributes);
    const times: [bare: number, figure: number][] = [];
    for (let round = 0; round <= ROUNDS; round++) {
      times.push([
        await bare.evaluate((play, ms) => play(ms), ROUND_MS),
        await figure.evaluate(timeFigure, ROUND_MS),
      ]);
    }
    times.shift(); // It warms both up.
    const ratio = median(times.map(([bare, figure]) => figure / bare));
    row(
      name,
      median(times.map(([bare]) => bare)).toFixed(1),
      median(times.map(([, figure]) => figure)).toFixed(1),
      `${ratio.toFixed(2)}${ratio > TARGET ? ' (!)' : ''}`,
    );
    await Promise.all([barePage.close(), figurePage.close()]);
  }
  await browser.close();
  server.close();
}

/** Runs in the page before its scripts. It counts the bytes of float textures, and of their reads. */
function countBuffers() {
  const counts = { held: 0, peak: 0, read: 0 };
  Object.assign(globalThis, { counts });
  const sizes = new Map<unknown, number>();
  const gl = WebGL2RenderingContext.prototype;
  const after = (name: string, note: (context: WebGL2RenderingContext, args: number[]) => void) => {
    const original = Reflect.get(gl, name) as (...args: number[]) => unknown;
    Reflect.set(gl, name, function (this: WebGL2RenderingContext, ...args: number[]) {
      note(this, args);
      return original.apply(this, args);
    });
  };
  after('texStorage2D', (context, [, , format, width = 0, height = 0]) => {
    if (format !== gl.RGBA32F) return;
    sizes.set(context.getParameter(gl.TEXTURE_BINDING_2D), 16 * width * height);
    counts.peak = Math.max(counts.peak, (counts.held += 16 * width * height));
  });
  after('deleteTexture', (_, [texture]) => (counts.held -= sizes.get(texture) ?? 0));
  after('readPixels', (_, [, , width = 0, height = 0, , type]) => {
    if (type === gl.FLOAT) counts.read += 16 * width * height;
  });
}

/** Runs in the page. Gives the seconds that it took. */
async function goToFrame(figure: FragScope, frame: number) {
  const start = performance.now();
  figure.time = frame / 60;
  const hasArrived = () => figure.read('iFrame')?.value[0] === frame;
  while (!hasArrived()) await new Promise(requestAnimationFrame);
  return (performance.now() - start) / 1000;
}

export async function history(row: Row): Promise<void> {
  const [server, browser] = [await serve(), await launch()];
  const page = await newPage(browser);
  await page.addInitScript(countBuffers);
  const counted = () =>
    page.evaluate(() => Reflect.get(globalThis, 'counts') as { peak: number; read: number });

  const big = await openFigure(page, server, PASS_SOURCES.fluid, `size="${WIDTH} ${HEIGHT}"`);
  await big.evaluate(goToFrame, 600);
  const before = await counted();
  await big.evaluate((figure) => figure.probe(100, 100));
  const read = (await counted()).read - before.read;
  console.log(
    `Three buffers of ${WIDTH}×${HEIGHT} peak at ${(before.peak / 2 ** 20).toFixed(0)} MB of textures, with the frames in use (history: 256).`,
    `A probe reads back ${((100 * read) / (16 * WIDTH * HEIGHT)).toFixed(1)}% of one.`,
  );

  console.log(
    `An hour of 128×72 with the mouse moving ten times a second (history: ${HISTORY_MEGABYTES} MB)`,
  );
  const moves = Array.from(
    { length: HOUR_FRAMES / 6 },
    (_, i) => `${6 * i} move ${i % 128} ${i % 71}`,
  );
  const small = await openFigure(
    page,
    server,
    PASS_SOURCES.trail,
    `size="128 72" history="${HISTORY_MEGABYTES}" input="${moves.join(';')}"`,
  );
  row('to frame', 'seconds', 'textures, MB');
  for (const frame of [HOUR_FRAMES, HOUR_FRAMES - 1, HOUR_FRAMES - 600, HOUR_FRAMES / 2, 0]) {
    const seconds = await small.evaluate(goToFrame, frame);
    row(`${frame}`, seconds.toFixed(2), ((await counted()).peak / 2 ** 20).toFixed(1));
  }
  await browser.close();
  server.close();
}
