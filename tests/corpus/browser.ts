// Draws the jobs that `fragscope-corpus draw --with job` wrote, in Chromium's WebGL2:
//   node tests/corpus/browser.ts JOBS RESULTS [--only-drawn-in RESULTS] [--workers N] [--seconds N]
// Each leaves NAME.rgb, or NAME.txt with the reason why not. A second run resumes the first.

import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { stripTypeScriptTypes } from 'node:module';
import { availableParallelism } from 'node:os';
import { join, parse, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import type { Page } from 'playwright-core';

import { launch, serve } from '../browser/harness.ts';
import type * as Bare from './bare_shadertoy.ts';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    // An original text has no budget for its loops, so a real GPU gets only what has been finished.
    'only-drawn-in': { type: 'string' },
    workers: { type: 'string', default: String(availableParallelism()) },
    seconds: { type: 'string', default: '30' },
  },
});
const [jobs = '', results = ''] = positionals;
const drawnIn = options['only-drawn-in'];

mkdirSync(results, { recursive: true });
const done = new Set(readdirSync(results).map((file) => parse(file).name));
const names = readdirSync(jobs)
  .map((file) => parse(file))
  .filter(({ name, ext }) => ext === '.json' && !done.has(name))
  .map(({ name }) => name)
  .filter((name) => !drawnIn || existsSync(join(drawnIn, `${name}.rgb`)));

const server = await serve(resolve(jobs));
server.files.set('index.html', '<!doctype html>');
server.files.set(
  'bare.js',
  stripTypeScriptTypes(readFileSync(join(import.meta.dirname, 'bare_shadertoy.ts'), 'utf8')),
);

/** The picture, or why there is none. */
async function draw(page: Page, name: string): Promise<number[] | string> {
  let stage = 'not compiled';
  const attempt = async () => {
    const compiled = await page.evaluateHandle(
      async ([url, job]) => ((await import(url)) as typeof Bare).compile(job),
      [`${server.url}bare.js`, name] as const,
    );
    stage = 'compiled, but not drawn';
    return compiled.evaluate(async (run) => (typeof run === 'string' ? `refused: ${run}` : run()));
  };
  const timeout = async () => {
    await setTimeout(1000 * Number(options.seconds), undefined, { ref: false });
    throw new Error('ran out of time');
  };
  return Promise.race([attempt(), timeout()]).catch((error: unknown) => `${stage}: ${error}`);
}

function nameOfDriver(): string {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
  const names = gl?.getExtension('WEBGL_debug_renderer_info');
  return names ? gl?.getParameter(names.UNMASKED_RENDERER_WEBGL) : 'no WebGL2';
}

/** Chromium may fall back on SwiftShader without a word. */
const drivers = new Set<string>();

/** A shader that hangs or crashes the driver costs its browser, and the next gets a new one. */
async function work(): Promise<void> {
  while (names.length) {
    const browser = await launch('--disable-gpu-watchdog');
    const page = await browser.newPage();
    await page.goto(server.url);
    const driver = await page.evaluate(nameOfDriver);
    if (!drivers.has(driver)) console.log(driver);
    drivers.add(driver);
    for (let name; (name = names.pop());) {
      const picture = await draw(page, name);
      if (typeof picture === 'string') {
        writeFileSync(join(results, `${name}.txt`), `${picture}\n`);
        if (!picture.startsWith('refused')) break;
      } else {
        writeFileSync(join(results, `${name}.rgb`), Uint8Array.from(picture));
      }
    }
    await browser.close();
  }
}

await Promise.all(Array.from({ length: Number(options.workers) }, work));
server.close();
