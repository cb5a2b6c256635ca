// Pages that draw the scenes, and what the tests read out of their captures.

import { buildSync } from 'esbuild';
import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import { promisify } from 'node:util';
import { inflateSync } from 'node:zlib';
import { PNG } from 'pngjs';

import { frames, ROOT, serve } from '../browser/harness.ts';

export const [WIDTH, HEIGHT] = [240, 160];

/** Those that a page loads with a script tag of their own. */
const LIBRARIES = {
  babylon: 'babylonjs/babylon.js',
  pixi: 'pixi.js/dist/pixi.min.js',
  p5: 'p5/lib/p5.min.js',
};

const CLI = process.env.FRAGSCOPE_CLI ?? join(ROOT, 'build/native/fragscope');

export const server = await serve();
// Where the guide has the package's files.
for (const name of readdirSync(join(ROOT, 'dist')).filter((each) => /\.(js|wasm)$/.test(each)))
  server.files.set(`fragscope/${name}`, readFileSync(join(ROOT, 'dist', name)));
export const folder = mkdtempSync(join(tmpdir(), 'fragscope-capture-'));
after(() => {
  server.close();
  rmSync(folder, { recursive: true });
});

export function bundleOf(scenes) {
  const entryPoints = [join(import.meta.dirname, 'scenes', `${scenes}.ts`)];
  const define = { 'process.env.NODE_ENV': '"production"' };
  return buildSync({ entryPoints, bundle: true, format: 'esm', write: false, define })
    .outputFiles[0].text;
}

/** `scene` is a file of scenes/, and may go on with a fragment. */
export async function openScene(
  page,
  scene,
  { script = '<script src="fragscope-capture.js"></script>', size = [WIDTH, HEIGHT] } = {},
) {
  const [file, fragment = ''] = scene.split('#');
  const library = LIBRARIES[file];
  if (library) server.files.set(library, readFileSync(join(ROOT, 'node_modules', library)));
  if (!server.files.has(`${file}.js`)) server.files.set(`${file}.js`, bundleOf(file));
  const path = `page${server.files.size}.html`;
  server.files.set(
    path,
    `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>A scene</title>${script}
     <body style="margin: 0"><canvas width="${size[0]}" height="${size[1]}"></canvas>
     ${library ? `<script src="${library}"></script>` : ''}<script type="module" src="${file}.js"></script>`,
  );
  // Whatever an engine would fetch from its makers, it gets nothing.
  await page.route(
    (url) => !url.href.startsWith(server.url),
    (route) => route.abort(),
  );
  await page.goto(`${server.url}${path}#${fragment}`);
  await page.waitForFunction(() => globalThis.draw);
  await frames(page);
}

export const canvasOf = (page) => page.locator('body canvas:visible').first();

/** What the browser shows of the canvas, as a function of a pixel from the bottom left. */
export async function screenOf(page) {
  const { data, width, height } = PNG.sync.read(await canvasOf(page).screenshot());
  return (x, y) => [...data.subarray(4 * ((height - 1 - y) * width + x)).subarray(0, 3)];
}

let captures = 0;

/** Gives the file's path. */
export async function captureAt(page, x, y) {
  const text = await canvasOf(page).evaluate(
    async (canvas, [x, y]) => {
      const coming = globalThis.fragscopeCapture.at(canvas, x, y);
      globalThis.draw();
      return (await coming).text();
    },
    [x, y],
  );
  const path = join(folder, `${++captures}.fragscope.json`);
  writeFileSync(path, text);
  return path;
}

export async function fragscope(...args) {
  return (await promisify(execFile)(CLI, args.map(String), { maxBuffer: 1 << 28 })).stdout;
}

export const ask = async (...args) => JSON.parse(await fragscope(...args, '--json'));

/** By docs/capture-reference.md. */
export function drawsIn(path) {
  const file = Buffer.from(
    JSON.parse(readFileSync(path, 'utf8')).images['frame.capture'],
    'base64',
  );
  const body = inflateSync(file.subarray(16));
  let start = file.readUint32LE(8);
  const { data, steps, targets } = JSON.parse(body.toString('utf8', 0, start));
  const pieces = data.map((length) => body.subarray(start, (start += 4 * Math.ceil(length / 4))));
  return steps
    .filter(({ kind }) => kind === 'draw')
    .map(({ target, box: [left, bottom, width, height], fates, gaps }, index) => ({
      number: index + 1,
      gaps,
      isOnCanvas: targets[target].object === 0,
      wrote: (x, y) =>
        x >= left &&
        y >= bottom &&
        x < left + width &&
        y < bottom + height &&
        pieces[fates][(y - bottom) * width + x - left] === 2,
    }));
}
