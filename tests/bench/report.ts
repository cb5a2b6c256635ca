// Prints the benchmarks.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { capture } from './capture.ts';
import { firstAnswer } from './first_answer.ts';
import { interpret } from './interpreter.ts';
import { MESH_SHADERS, meshFiles } from './mesh_sources.ts';
import { history, playing } from './playing.ts';
import { pointing, pointingRounds } from './pointing.ts';
import { heavyPointing, publicFrames } from './public_shaders.ts';
import {
  FRAME_SECONDS,
  fragmentsIn,
  type Measured,
  mesa,
  native,
  race,
  resultsOf,
  row,
  SCRATCH,
  scratchFile,
  SHADERS,
  SIDE,
  verdict,
  wasm,
} from './race.ts';
import { soak } from './soak.ts';
import { blendedCircles, manyFunctions, supersampledMarcher } from './sources.ts';
import { workers } from './workers.ts';

function frames(): void {
  console.log(`Frames of ${SIDE}×${SIDE} on one thread, in nanoseconds a pixel`);
  row(
    '',
    'native',
    'four lanes',
    'wasm',
    'softpipe',
    'llvmpipe',
    'softpipe/ours',
    'ours/llvmpipe',
    'wasm/native',
    'wasm/four',
  );
  row('target', '', '', '', '', '', '≥ 25×', '≤ 5×', '≤ 2×');
  for (const file of [...fragmentsIn(SHADERS), ...fragmentsIn('shaders/lessons')]) {
    const { seconds, ratio } = race({
      web: wasm('frame', file),
      ours: native('frame', file),
      basic: native('frame', file, SIDE, { FRAGSCOPE_SIMD: 'basic' }),
      llvm: mesa('llvmpipe', file),
      soft: mesa('softpipe', file),
    });
    const [soft, llvm, web] = [ratio('soft', 'ours'), ratio('ours', 'llvm'), ratio('web', 'ours')];
    row(
      basename(file),
      ...(['ours', 'basic', 'web', 'soft', 'llvm'] as const).map((name) =>
        ((seconds(name) * 1e9) / SIDE ** 2).toFixed(1),
      ),
      verdict(soft, soft >= 25),
      verdict(llvm, llvm <= 5),
      verdict(web, web <= 2),
      `${ratio('web', 'basic').toFixed(2)}×`,
    );
  }
}

function probes(): void {
  console.log('A traced probe with its line values, as a mean over 16 pixels');
  row('', 'native ms', 'wasm ms', '60 Hz frames');
  const marcher = scratchFile('marcher_of_400_lines.frag', supersampledMarcher(400));
  for (const file of [...fragmentsIn(SHADERS), marcher]) {
    const { seconds } = race({ ours: native('probe', file), web: wasm('probe', file) });
    row(
      basename(file),
      (seconds('ours') * 1e3).toFixed(3),
      (seconds('web') * 1e3).toFixed(3),
      (seconds('web') / FRAME_SECONDS).toFixed(3),
    );
  }
}

/**
 * The export, line for line as the GLSL is: with no vertex stage, no line that turns the rows over,
 * and no name for the colour. So its picture is upside down.
 */
function asWgsl(file: string): string {
  const exported = execFileSync('build/bench/fragscope', ['export', file, '--to', 'wgsl'], {
    encoding: 'utf8',
  });
  const text = exported
    .replace(/\/\/ Covers the frame,[^]*/, '')
    .replace(/position(: vec4f.*\n).*\n +let gl_FragCoord = .*\n/, 'gl_FragCoord$1')
    .replace(/let fragColor =(.*)\n +return fragColor;/, 'return$1');
  return scratchFile(basename(file).replace(/frag$/, 'wgsl'), text);
}

/** A yardstick that got other colours would be measuring something else. */
function interpretsRightly(file: string): boolean {
  return interpret(readFileSync(file, 'utf8'), SIDE).pixels.every(({ x, y, color }) => {
    const options = ['--json', '--time', '1', '--size', `${SIDE}x${SIDE}`, '--at', `${x},${y}`];
    const report = execFileSync('build/bench/fragscope', ['probe', file, ...options], {
      maxBuffer: 2 ** 28,
    });
    const ours = (JSON.parse(`${report}`) as { color: number[] }).color;
    return ours.every((level, at) => Math.abs(level - (color[at] ?? NaN)) < 4 / 255);
  });
}

function wgsl(): void {
  console.log('The time of a shader in WGSL, over that of the same one in GLSL');
  row('', 'frame', 'probe', 'llvmpipe', 'wasm frame', 'wasm probe');
  row('target', ...Array<string>(5).fill('≤ 1.2×'));
  const ways = [
    (file: string) => native('frame', file),
    (file: string) => native('probe', file),
    (file: string) =>
      native('printed', file, SIDE, { GALLIUM_DRIVER: 'llvmpipe', LP_NUM_THREADS: '0' }),
    (file: string) => wasm('frame', file),
    (file: string) => wasm('probe', file),
  ];
  for (const file of fragmentsIn(SHADERS)) {
    const ratios = ways.map((way) =>
      race({ own: way(asWgsl(file)), glsl: way(file) }).ratio('own', 'glsl'),
    );
    row(basename(file), ...ratios.map((each) => verdict(each, each <= 1.2)));
  }
  console.log("wgsl_reflect's time for a pixel, over ours in WebAssembly");
  row('', 'in a frame', 'in a probe');
  for (const file of fragmentsIn(SHADERS).map(asWgsl)) {
    const text = readFileSync(file, 'utf8');
    if (/dpd[xy]|fwidth/.test(text) || !interpretsRightly(file)) {
      row(basename(file), 'it cannot run this one');
      continue;
    }
    const { ratio } = race({
      theirs: () => ({ ...interpret(text, SIDE), peakKilobytes: 0 }),
      frame: wasm('frame', file),
      probe: wasm('probe', file),
    });
    row(
      basename(file),
      ...[ratio('theirs', 'frame') * SIDE ** 2, ratio('theirs', 'probe')].map(
        (each) => `${Math.round(each)}×`,
      ),
    );
  }
}

async function meshes(): Promise<void> {
  console.log("A pointer's move on 100,000 triangles, in their natural order and shuffled, in ms");
  row('', 'no vertices', 'quad', 'natural', 'shuffled', 'natural/quad', 'shuffled/quad');
  row('target', '', '', '', '', '≤ 2×', '≤ 2×');
  type Name = (typeof MESH_SHADERS)[number];
  const each = <Value>(make: (name: Name) => Value) =>
    Object.fromEntries(MESH_SHADERS.map((name) => [name, make(name)])) as Record<Name, Value>;
  const print = (title: string, { seconds, ratio }: ReturnType<typeof resultsOf<Name>>) => {
    const ratios = [ratio('natural', 'quad'), ratio('shuffled', 'quad')];
    row(
      title,
      ...MESH_SHADERS.map((name) => (seconds(name) * 1e3).toFixed(3)),
      ...ratios.map((times) => verdict(times, times <= 2)),
    );
  };
  const files = meshFiles();
  for (const [name, text] of Object.entries(files)) scratchFile(name, text);
  const pathOf = (name: Name) => join(SCRATCH, `${name}.frag`);
  print('A probe, natively', race(each((name) => native('probe', pathOf(name)))));
  print('A probe, in WebAssembly', race(each((name) => wasm('probe', pathOf(name)))));
  const rounds = await pointingRounds(files, MESH_SHADERS);
  print(
    'A figure in Chromium',
    resultsOf(rounds.map((round) => each((name) => ({ seconds: round[name], peakKilobytes: 0 })))),
  );
}

function growth(): void {
  console.log('Ten times the work; memory is the peak of the whole process');
  row('', 'time', 'memory');
  row('target', '≤ 12×', '≤ 12×');
  const compare = (name: string, small: () => Measured, large: () => Measured): void => {
    const { ratio } = race({ few: small, many: large });
    const ratios = [ratio('many', 'few'), ratio('many', 'few', 'peakKilobytes')];
    row(name, ...ratios.map((each) => verdict(each, each <= 12)));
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
  const { ratio } = race({ one: render(1), all: render(cores) });
  console.log(
    `render --cpu --threads ${cores} is ${ratio('one', 'all').toFixed(2)}× as fast as one thread`,
  );
}

function download(): void {
  const sizes = ['fragscope.js', 'fragscope.wasm'].map(
    (name) => gzipSync(readFileSync(join('dist', name)), { level: 9 }).length / 1000,
  );
  const [script = 0, core = 0] = sizes;
  console.log(
    `A page of figures downloads ${(script + core).toFixed(0)} KB gzipped (limit: 360): ${script.toFixed(0)} of script and ${core.toFixed(0)} of WebAssembly`,
  );
}

const usual = {
  frames,
  probes,
  pointing: () => pointing(row),
  meshes,
  wgsl,
  playing: () => playing(row),
  capture: () => capture(row),
  growth,
  threads,
  workers,
  download,
  first: () => firstAnswer(row),
};
const sections: Record<string, () => unknown> = {
  ...usual,
  history: () => history(row),
  soak: () => soak(row),
  public: publicFrames,
  heavy: heavyPointing,
};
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
