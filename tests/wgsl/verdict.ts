// Whether Fragscope and Tint take the same files for valid WGSL.

import { readFileSync } from 'node:fs';

import type { WebGpu } from '../browser/webgpu.ts';
import { errorInFile } from './command_line.ts';

export const VERDICTS = [
  'both accept',
  'both refuse',
  'Tint accepts; it needs compute, atomics or writable storage',
  'Tint accepts; it needs an extension past WebGL2',
  'no verdict: the adapter lacks an extension',
  'only Tint accepts',
  'only Fragscope accepts',
] as const;

export interface Judged {
  verdict: (typeof VERDICTS)[number];
  /** The first error of each, or ''. */
  ours: string;
  tints: string;
}

function verdictOf(ours: string, tints: string): Judged['verdict'] {
  if (/extension '\w+' is not allowed in the current environment/.test(tints))
    return 'no verdict: the adapter lacks an extension';
  if (tints) return ours ? 'both refuse' : 'only Fragscope accepts';
  if (/compute shaders.*writable storage/.test(ours))
    return 'Tint accepts; it needs compute, atomics or writable storage';
  if (/WebGL2/.test(ours)) return 'Tint accepts; it needs an extension past WebGL2';
  return ours ? 'only Tint accepts' : 'both accept';
}

export const disagrees = ({ verdict }: Judged) => verdict.startsWith('only');

export async function judgeFiles(paths: string[], webGpu: WebGpu): Promise<Judged[]> {
  const tints = await webGpu.errorsIn(paths.map((path) => readFileSync(path, 'utf8')));
  const judged: Judged[] = [];
  for (const [at, path] of paths.entries()) {
    const ours = await errorInFile(path);
    judged.push({ verdict: verdictOf(ours, tints[at]!), ours, tints: tints[at]! });
  }
  return judged;
}

/** A line for each verdict that was given. */
export function countsOf(judged: Judged[]): string[] {
  return VERDICTS.flatMap((verdict) => {
    const count = judged.filter((each) => each.verdict === verdict).length;
    return count > 0 ? [`${count} ${verdict}`] : [];
  });
}
