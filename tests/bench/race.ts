// A shared machine's speed drifts, so contestants take turns, and a ratio is the median of the ratios
// within each round.

import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { median } from './median.ts';

export interface Measured {
  seconds: number;
  peakKilobytes: number;
}

const ROUNDS = 7;
export const SIDE = 256;
export const FRAME_SECONDS = 1 / 60;
export const SHADERS = 'tests/bench/shaders';
export const SCRATCH = 'build/bench/shaders';

function run(command: string[], env: Record<string, string> = {}): Measured {
  const [program = '', ...rest] = command;
  const output = execFileSync(program, rest, { env: { ...process.env, ...env }, encoding: 'utf8' });
  return JSON.parse(output) as Measured;
}

export const native =
  (what: string, file: string, side = SIDE, env = {}) =>
  (): Measured =>
    run(['build/bench/measure', what, file, `${side}`], env);
export const wasm = (what: string, file: string) => (): Measured =>
  run([process.execPath, 'build/wasm/measure.js', what, file, `${SIDE}`]);
export const mesa = (driver: string, file: string, side = SIDE) =>
  native('driver', file, side, {
    GALLIUM_DRIVER: driver,
    LIBGL_ALWAYS_SOFTWARE: '1',
    LP_NUM_THREADS: '0',
  });

export function race<Name extends string>(
  contestants: Record<Name, () => Measured>,
  roundCount = ROUNDS,
) {
  const names = Object.keys(contestants) as Name[];
  const rounds = Array.from(
    { length: roundCount },
    () =>
      Object.fromEntries(names.map((name) => [name, contestants[name]()])) as Record<
        Name,
        Measured
      >,
  );
  return resultsOf(rounds);
}

export function resultsOf<Name extends string>(rounds: Record<Name, Measured>[]) {
  return {
    seconds: (name: Name) => median(rounds.map((round) => round[name].seconds)),
    ratio: (over: Name, under: Name, of: keyof Measured = 'seconds') =>
      median(rounds.map((round) => round[over][of] / round[under][of])),
  };
}

export function row(name: string, ...cells: string[]): void {
  console.log(name.padEnd(30) + cells.map((cell) => cell.padStart(14)).join(''));
}

export function verdict(ratio: number, isMet: boolean): string {
  return `${isMet ? '' : 'MISSED '}${ratio.toPrecision(3)}×`;
}

export function scratchFile(name: string, text: string): string {
  mkdirSync(SCRATCH, { recursive: true });
  writeFileSync(join(SCRATCH, name), text);
  return join(SCRATCH, name);
}

export function fragmentsIn(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => name.endsWith('.frag'))
    .map((name) => join(folder, name));
}
