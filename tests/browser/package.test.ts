// The npm package, installed outside the checkout as a teacher would.

import { buildSync } from 'esbuild';
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test, type TestContext } from 'node:test';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';

import type { FragScope } from '../../web/element/element.ts';
import { folderWith, manualExamples, writeFiles } from '../web/site_folder.ts';
import { assertNear, eventually, ROOT, serve, useBrowser } from './harness.ts';

const open = useBrowser();
const { 'disc.frag': shader = '', 'discs.md': essay = '' } = manualExamples();

const CONSUMER = `import { FragScope, type Reading } from 'fragscope';
import 'fragscope/capture';
export const file: Promise<Blob> = fragscopeCapture.at(document.createElement('canvas'), 1, 2);
const figure: FragScope = document.createElement('frag-scope');
export const reading: Reading | null = figure.read('dist');
// @ts-expect-error A pixel is two numbers.
figure.probe('centre');
`;

function run(cwd: string, command: string, ...args: string[]): string {
  return execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' });
}

/** By docs/capture.md, with a bundler that splits off what is loaded later. */
async function captureThroughBundler(context: TestContext, home: string): Promise<void> {
  run(home, process.execPath, '--input-type=module', '-e', "import 'fragscope/capture';");
  const scene = JSON.stringify(join(ROOT, 'tests/capture/scenes/bare.ts'));
  const outdir = join(home, 'app');
  buildSync({
    stdin: { contents: `import 'fragscope/capture'; import ${scene};`, resolveDir: home },
    bundle: true,
    splitting: true,
    format: 'esm',
    outdir,
  });
  copyFileSync(
    join(home, 'node_modules/fragscope/dist/fragscope.wasm'),
    join(outdir, 'fragscope.wasm'),
  );
  const server = await serve(outdir);
  context.after(server.close);
  server.files.set(
    'index.html',
    '<body style="margin: 0"><canvas></canvas><script type="module" src="stdin.js"></script>',
  );
  const page = await open(context);
  await page.goto(`${server.url}#fates2`);
  await page.getByRole('button', { name: 'Inspect a pixel' }).click();
  await page.evaluate('draw()');
  await page.getByRole('button', { name: 'The frozen frame' }).click();
  await page.getByText("The output matches the page's (0.251, 0, 0.7529, 1)").waitFor();
}

/** Between them, these need every file that the element fetches. */
const FETCHING = {
  'image.frag': `#pragma fragscope channel 0 "a.png"
void mainImage(out vec4 color, in vec2 pixel) { color = texture(iChannel0, pixel); }`,
  'mesh.frag': `#pragma fragscope mesh "a.obj"
void mainImage(out vec4 color, in vec2 pixel) { color = vec4(1.0); }`,
  'slow.frag': `void mainImage(out vec4 color, in vec2 pixel) {
  color = pixel.xyxy;
  for (int i = 0; i < 1000; i++) color = sin(color.yzwx);
}`,
  'chunk.frag': '#include <common>\nvoid main() { gl_FragColor = vec4(pow2(0.5)); }',
  'a.wgsl': '@fragment fn main() -> @location(0) vec4f { return vec4f(1); }',
};

/** With no configuration, and nothing copied by hand. */
async function figuresThroughVite(context: TestContext, home: string): Promise<void> {
  const root = join(home, 'vite');
  const figures = Object.keys(FETCHING).map(
    (name) => `<frag-scope src="${name}" size="8 8" playground="/"></frag-scope>`,
  );
  writeFiles(root, {
    'index.html': `<script type="module">import 'fragscope';</script>${figures.join('')}`,
  });
  writeFiles(join(root, 'public'), {
    ...FETCHING,
    'a.png': readFileSync(join(ROOT, 'tests/images/interlaced.png')),
    'a.obj': 'v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n',
  });
  await build({ root, logLevel: 'error' });
  const server = await serve(join(root, 'dist'));
  context.after(server.close);
  const page = await open(context);
  const missing: string[] = [];
  page.on('response', (response) => response.ok() || missing.push(response.url()));
  await page.addInitScript(() => {
    Object.defineProperty(navigator, 'hardwareConcurrency', { value: 2 });
    window.Worker = class extends Worker {
      constructor(url, options) {
        super(url, options);
        this.addEventListener('message', ({ data }) => data && (document.title = 'A band came'));
      }
    };
  });
  await page.goto(server.url);
  const complaints = await page.evaluate(async () => {
    await customElements.whenDefined('frag-scope');
    const all = [...document.querySelectorAll('frag-scope')];
    await Promise.all(all.map(({ ready }) => ready));
    return all.flatMap(({ diagnostics }) =>
      diagnostics.filter(({ severity }) => severity === 'error'),
    );
  });
  assert.deepEqual(complaints, []);
  await eventually(async () => {
    await page.locator('[src="slow.frag"]').evaluate(async (figure: FragScope) => {
      await figure.render(256, 256);
    });
    return page.title();
  }, 'A band came');
  await page.getByRole('button', { name: 'Share', exact: true }).first().click();
  const exporter = page.waitForResponse(/fragscope-export.*\.wasm/);
  await page.getByRole('dialog').getByText('WGSL', { exact: true }).click();
  await exporter;
  for (const file of [/image.*\.wasm/, /mesh.*\.wasm/, /three.*\.json/, /fragscope-wgsl/]) {
    assert.match(server.requests.join('\n'), file);
  }
  assert.deepEqual(missing, []);
}

async function installAndUse(context: TestContext, specifier: string): Promise<void> {
  const home = folderWith({
    'package.json': '{ "private": true, "type": "module" }',
    'lessons/disc.frag': shader,
    'lessons/discs.md': essay,
    'consumer.ts': CONSUMER,
  });
  run(home, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', specifier);
  const bin = (name: string) => join(home, 'node_modules/.bin', name);

  // The only pixel of a 1×1 frame is at the disc's centre.
  const probe = run(
    home,
    bin('fragscope'),
    ...'probe lessons/disc.frag --size 1x1 --at 0,0 --json'.split(' '),
  );
  assert.deepEqual(JSON.parse(probe).steps[1].value, [-0.5]);
  run(
    home,
    join(ROOT, 'node_modules/.bin/tsc'),
    '--strict',
    '--noEmit',
    '--module',
    'nodenext',
    'consumer.ts',
  );

  assert.match(run(home, bin('fragscope-site'), 'build', 'lessons'), /Built 2 pages with 1 figure/);
  const server = await serve(join(home, 'lessons'));
  context.after(server.close);
  const page = await open(context);
  await page.goto(`${server.url}_site/`);
  await page.getByRole('link', { name: 'Discs' }).click();
  await page.locator('.frame.ready').waitFor();
  await page.locator('[part="picture"]').hover();
  await page.locator('.live', { hasText: /−0\.(49|50)/ }).waitFor();
  const centre = await page
    .locator('[part="picture"]')
    .evaluate((canvas: HTMLCanvasElement) => [
      ...(canvas.getContext('2d')?.getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data ??
        []),
    ]);
  assertNear(centre, [255, 255, 255, 255], 0);
  await captureThroughBundler(context, home);
  await figuresThroughVite(context, home);
}

test("from npm pack's tarball", async (context) => {
  run(ROOT, process.execPath, 'web/package.ts');
  const folder = folderWith({});
  // `prepare` would build dist/ again, under the tests that are reading it.
  const packed = run(ROOT, 'npm', 'pack', '--script-shell=true', '--pack-destination', folder);
  await installAndUse(context, join(folder, packed.trim().split('\n').at(-1) ?? ''));
});

test(
  'from a git URL',
  {
    skip:
      !process.env.FRAGSCOPE_TEST_GIT &&
      'it compiles the last commit afresh: set FRAGSCOPE_TEST_GIT=1',
  },
  (context) =>
    installAndUse(
      context,
      `git+${pathToFileURL(ROOT)}#${run(ROOT, 'git', 'rev-parse', 'HEAD').trim()}`,
    ),
);
