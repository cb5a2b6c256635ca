// Prints the benchmarks. Each comparison is made within this run, from interleaved rounds, and
// keeps the quickest round of each contestant, since other work on the machine only ever adds time.

import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { soak } from './soak.ts';
import { blendedCircles, manyFunctions, supersampledMarcher } from './sources.ts';

interface Measured {
  seconds: number;
  peakKilobytes: number;
}

const ROUNDS = 7;
const SIDE = 256;
const FRAME_SECONDS = 1 / 60;
const SHARED = '../shared/bench';
const SCRATCH = 'build/bench/shaders';

function run(command: string[], env: Record<string, string> = {}): Measured {
  const [program = '', ...rest] = command;
  const output = execFileSync(program, rest, { env: { ...process.env, ...env }, encoding: 'utf8' });
  return JSON.parse(output) as Measured;
}

const native =
  (what: string, file: string, side = SIDE, env = {}) =>
  (): Measured =>
    run(['build/bench/measure', what, file, `${side}`], env);
const wasm = (what: string, file: string) => (): Measured =>
  run([process.execPath, 'build/wasm/measure.js', what, file, `${SIDE}`]);
const mesa = (driver: string, file: string) =>
  native('driver', file, SIDE, {
    GALLIUM_DRIVER: driver,
    LIBGL_ALWAYS_SOFTWARE: '1',
    LP_NUM_THREADS: '0',
  });

function race<Name extends string>(
  contestants: Record<Name, () => Measured>,
): Record<Name, Measured> {
  const best: Partial<Record<Name, Measured>> = {};
  for (let round = 0; round < ROUNDS; round++) {
    for (const name of Object.keys(contestants) as Name[]) {
      const measured = contestants[name]();
      if (measured.seconds < (best[name]?.seconds ?? Infinity)) best[name] = measured;
    }
  }
  return best as Record<Name, Measured>;
}

function row(name: string, ...cells: string[]): void {
  console.log(name.padEnd(30) + cells.map((cell) => cell.padStart(14)).join(''));
}

function verdict(ratio: number, isMet: boolean): string {
  return `${isMet ? '' : 'MISSED '}${ratio.toPrecision(3)}×`;
}

function scratchFile(name: string, text: string): string {
  mkdirSync(SCRATCH, { recursive: true });
  writeFileSync(join(SCRATCH, name), text);
  return join(SCRATCH, name);
}

function fragmentsIn(folder: string): string[] {
  if (!existsSync(folder)) {
    console.log(`(${folder} is absent, so its shaders are skipped.)`);
    return [];
  }
  return readdirSync(folder)
    .filter((name) => name.endsWith('.frag'))
    .map((name) => join(folder, name));
}

function frames(): void {
  console.log(`Frames of ${SIDE}×${SIDE} on one thread, in nanoseconds a pixel`);
  row(
    '',
    'native',
    'wasm',
    'softpipe',
    'llvmpipe',
    'softpipe/ours',
    'ours/llvmpipe',
    'wasm/native',
  );
  row('target', '', '', '', '', '≥ 25×', '≤ 5×', '≤ 2×');
  for (const file of [...fragmentsIn(SHARED), ...fragmentsIn('shaders/lessons')]) {
    const times = race({
      ours: native('frame', file),
      web: wasm('frame', file),
      soft: mesa('softpipe', file),
      llvm: mesa('llvmpipe', file),
    });
    const [ours = 0, web = 0, soft = 0, llvm = 0] = Object.values(times).map(
      ({ seconds }) => (seconds * 1e9) / SIDE ** 2,
    );
    row(
      basename(file),
      ...[ours, web, soft, llvm].map((time) => time.toFixed(1)),
      verdict(soft / ours, soft / ours >= 25),
      verdict(ours / llvm, ours / llvm <= 5),
      verdict(web / ours, web / ours <= 2),
    );
  }
}

function probes(): void {
  console.log('A traced probe with its line values, as a mean over 16 pixels');
  row('', 'native ms', 'wasm ms', '60 Hz frames');
  const marcher = scratchFile('marcher_of_400_lines.frag', supersampledMarcher(400));
  for (const file of [...fragmentsIn(SHARED), marcher]) {
    const { ours, web } = race({ ours: native('probe', file), web: wasm('probe', file) });
    row(
      basename(file),
      (ours.seconds * 1e3).toFixed(3),
      (web.seconds * 1e3).toFixed(3),
      (web.seconds / FRAME_SECONDS).toFixed(3),
    );
  }
}

function growth(): void {
  console.log('Ten times the work; memory is the peak of the whole process');
  row('', 'time', 'memory');
  row('target', '≤ 12×', '≤ 12×');
  const compare = (name: string, small: () => Measured, large: () => Measured): void => {
    const { few, many } = race({ few: small, many: large });
    const ratios = [many.seconds / few.seconds, many.peakKilobytes / few.peakKilobytes];
    row(name, ...ratios.map((ratio) => verdict(ratio, ratio <= 12)));
  };
  const source = (functions: number) =>
    native('open', scratchFile(`functions${functions}.frag`, manyFunctions(functions)), 4);
  compare('30 to 300 functions', source(30), source(300));
  compare('300 to 3,000 functions', source(300), source(3000));
  const graph = (circles: number) =>
    native('generate', scratchFile(`graph${circles}.json`, blendedCircles(circles)));
  compare('21 to 201 graph nodes', graph(11), graph(101));
  const drawn = scratchFile('drawn.frag', manyFunctions(10));
  compare('512² to 1619² pixels', native('frame', drawn, 512), native('frame', drawn, 1619));
}

function threads(): void {
  const file = scratchFile('threads.frag', supersampledMarcher(130));
  const render = (count: number) => (): Measured => {
    const start = performance.now();
    execFileSync('build/bench/fragscope', [
      'render',
      file,
      '--cpu',
      '--size',
      '512x512',
      '--threads',
      `${count}`,
      '-o',
      join(SCRATCH, 'out.f32'),
    ]);
    return { seconds: (performance.now() - start) / 1e3, peakKilobytes: 0 };
  };
  const cores = availableParallelism();
  const { one, all } = race({ one: render(1), all: render(cores) });
  console.log(
    `render --cpu --threads ${cores} is ${(one.seconds / all.seconds).toFixed(2)}× as fast as one thread`,
  );
}

function download(): void {
  const sizes = ['fragscope.js', 'fragscope.wasm'].map(
    (name) => gzipSync(readFileSync(join('dist', name)), { level: 9 }).length / 1000,
  );
  const [script = 0, core = 0] = sizes;
  console.log(
    `A page of figures downloads ${(script + core).toFixed(0)} KB gzipped (target: at most 290): ${script.toFixed(0)} of script and ${core.toFixed(0)} of WebAssembly`,
  );
}

const usual = { frames, probes, growth, threads, download };
const sections: Record<string, () => unknown> = { ...usual, soak: () => soak(row) };
const asked = process.argv.slice(2);
for (const name of asked.length > 0 ? asked : Object.keys(usual)) {
  const section = sections[name];
  if (!section) {
    console.error(`error: no benchmark is called '${name}': ${Object.keys(sections).join(' ')}`);
    process.exit(2);
  }
  await section();
  console.log();
}
