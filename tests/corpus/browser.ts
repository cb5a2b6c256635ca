// Draws the jobs that `fragscope-corpus draw --with job` wrote, in Chromium's WebGL2:
//   node tests/corpus/browser.ts JOBS RESULTS
// Each leaves NAME.rgb, or NAME.txt with the reason why not. A second run resumes the first.

import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, parse, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';

import { launch, serve } from '../browser/harness.ts';

const MOST_MS = 15_000;

interface Job {
  vertex: string;
  fragment: string;
  width: number;
  height: number;
  uniforms: {
    name: string;
    words: number[];
    texture?: { file: string; width: number; height: number; filter: number; wrap: number };
  }[];
}

/** Runs in the page. It gives RGB, bottom row first, or the driver's refusal. */
async function draw(name: string): Promise<number[] | string> {
  const job: Job = await (await fetch(`${name}.json`)).json();
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
  if (!gl?.getExtension('EXT_color_buffer_float')) throw new Error('no float targets');

  const program = gl.createProgram();
  for (const [stage, text] of [
    [gl.VERTEX_SHADER, job.vertex],
    [gl.FRAGMENT_SHADER, job.fragment],
  ] as const) {
    const shader = gl.createShader(stage) as WebGLShader;
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) return 'refused';
  gl.useProgram(program);

  const target = gl.createRenderbuffer();
  gl.bindRenderbuffer(gl.RENDERBUFFER, target);
  gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA32F, job.width, job.height);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, target);

  const setters: Record<number, (at: WebGLUniformLocation, floats: Float32Array) => void> = {
    [gl.FLOAT]: gl.uniform1fv,
    [gl.FLOAT_VEC2]: gl.uniform2fv,
    [gl.FLOAT_VEC3]: gl.uniform3fv,
    [gl.FLOAT_VEC4]: gl.uniform4fv,
    [gl.INT]: (at, floats) => gl.uniform1iv(at, new Int32Array(floats.buffer)),
  };
  let units = 0;
  for (let index = 0; index < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); index++) {
    const active = gl.getActiveUniform(program, index) as WebGLActiveInfo;
    const at = gl.getUniformLocation(program, active.name);
    const given = job.uniforms.find((each) => each.name === active.name.replace('[0]', ''));
    if (!at || !given) continue;
    setters[active.type]?.call(gl, at, new Float32Array(Uint32Array.from(given.words).buffer));
    if (!given.name.startsWith('iChannel') || active.type in setters) continue;
    gl.uniform1i(at, units);
    gl.activeTexture(gl.TEXTURE0 + units++);
    if (!given.texture) continue;

    const { file, filter, wrap } = given.texture;
    const bytes = new Uint8Array(await (await fetch(file)).arrayBuffer());
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    for (let level = 0, start = 0; start < bytes.length; level++) {
      const width = Math.max(given.texture.width >> level, 1);
      const height = Math.max(given.texture.height >> level, 1);
      const texels = bytes.subarray(start, (start += 4 * width * height));
      const { RGBA, UNSIGNED_BYTE } = gl;
      gl.texImage2D(gl.TEXTURE_2D, level, RGBA, width, height, 0, RGBA, UNSIGNED_BYTE, texels);
    }
    const mode = [gl.REPEAT, gl.CLAMP_TO_EDGE, gl.MIRRORED_REPEAT][wrap];
    for (const [parameter, value = 0] of [
      [gl.TEXTURE_MIN_FILTER, [gl.NEAREST, gl.LINEAR, gl.LINEAR_MIPMAP_LINEAR][filter]],
      [gl.TEXTURE_MAG_FILTER, filter ? gl.LINEAR : gl.NEAREST],
      [gl.TEXTURE_WRAP_S, mode],
      [gl.TEXTURE_WRAP_T, mode],
    ] as const) {
      gl.texParameteri(gl.TEXTURE_2D, parameter, value);
    }
  }

  const values = new Float32Array(4 * job.width * job.height);
  gl.viewport(0, 0, job.width, job.height);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  gl.readPixels(0, 0, job.width, job.height, gl.RGBA, gl.FLOAT, values);
  const error = gl.getError();
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  if (error) return `GL error ${error}`;
  return [...values]
    .filter((_, index) => index % 4 < 3)
    .map((value) => (value > 0 ? Math.round(Math.min(value, 1) * 255) : 0));
}

const [jobs = '', results = ''] = process.argv.slice(2);
mkdirSync(results, { recursive: true });
const done = new Set(readdirSync(results).map((file) => parse(file).name));
const names = readdirSync(jobs)
  .map((file) => parse(file))
  .filter(({ name, ext }) => ext === '.json' && !done.has(name))
  .map(({ name }) => name);
const server = await serve(resolve(jobs));
server.files.set('index.html', '<!doctype html>');

/** A shader that hangs or crashes the driver costs its browser, and the next gets a new one. */
async function work(): Promise<void> {
  while (names.length) {
    const browser = await launch();
    const page = await browser.newPage();
    await page.goto(server.url);
    for (let name; (name = names.pop());) {
      const picture = await Promise.race([
        page.evaluate(draw, name).catch(String),
        setTimeout(MOST_MS, 'ran out of time', { ref: false }),
      ]);
      if (typeof picture === 'string') {
        writeFileSync(join(results, `${name}.txt`), `${picture}\n`);
        if (picture !== 'refused') break;
      } else {
        writeFileSync(join(results, `${name}.rgb`), Uint8Array.from(picture));
      }
    }
    await browser.close();
  }
}

await Promise.all(Array.from({ length: availableParallelism() }, work));
server.close();
