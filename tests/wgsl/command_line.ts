// The native command line, given WGSL. FRAGSCOPE_CLI names another build of it.

import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

import type { WebGpu } from '../browser/webgpu.ts';
import { type Files, folderWith, ROOT } from '../web/site_folder.ts';

const PROGRAM = resolve(process.env.FRAGSCOPE_CLI ?? join(ROOT, 'build/native/fragscope'));

export const THOROUGH = process.env.FRAGSCOPE_THOROUGH === '1';

interface Outcome {
  succeeded: boolean;
  printed: string;
  said: string;
}

/** Rejects if the program crashes, or is called wrongly. */
function run(words: string[], cwd?: string): Promise<Outcome> {
  // Without the first, most of the time goes to llvmpipe's optimiser.
  const env = { GALLIVM_PERF: 'nopt', MESA_SHADER_CAPTURE_PATH: cwd, ...process.env };
  return new Promise((done, fail) => {
    execFile(
      PROGRAM,
      words,
      { cwd, env, maxBuffer: 1 << 26, timeout: 120_000 },
      (error, printed, said) => {
        if (error && error.code !== 1) fail(error);
        else done({ succeeded: !error, printed, said });
      },
    );
  });
}

/** The first error of `check --strict`, or '' if it has none. */
export async function errorInFile(path: string): Promise<string> {
  const { succeeded, said } = await run(['check', '--strict', path]);
  return succeeded ? '' : (/\d+:\d+: error: .*/.exec(said)?.[0] ?? said);
}

/** Rejects with the reason if there is none. */
export async function exportOf(path: string): Promise<string> {
  const { succeeded, printed, said } = await run(['export', path, '--to', 'wgsl']);
  if (!succeeded) throw new Error(said);
  return printed;
}

/** The fragment shaders that Mesa was given. */
function capturedIn(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => name.endsWith('.shader_test'))
    .map((name) => readFileSync(join(folder, name), 'utf8').split('[fragment shader]\n')[1]!);
}

export const DEVICES = ['CPU', 'GPU'] as const;

export interface Drawing {
  code: string;
  width: number;
  height: number;
  /** Beside the shader. */
  files?: Files;
  name?: string;
}

/**
 * RGBA floats, bottom row first. Rejects if the CPU has to stand in for the GPU, or if the
 * browser's WebGL2, which is stricter than Mesa, refuses the GLSL that the GPU was given.
 */
export async function render(
  { code, width, height, files, name = 'a.wgsl' }: Drawing,
  device: (typeof DEVICES)[number],
  browser: WebGpu,
): Promise<Float32Array> {
  const folder = folderWith({ ...files, [name]: code });
  const words = ['render', name, '--size', `${width}x${height}`, '-o', 'a.f32'];
  const { succeeded, said } = await run(device === 'CPU' ? [...words, '--cpu'] : words, folder);
  if (!succeeded || said.includes('fragscope: warning:')) throw new Error(said);
  if (device === 'GPU') {
    const refusal = (await browser.errorsInGlsl(capturedIn(folder))).join('');
    if (refusal) throw new Error(refusal);
  }
  return new Float32Array(Uint8Array.from(readFileSync(join(folder, 'a.f32'))).buffer);
}
