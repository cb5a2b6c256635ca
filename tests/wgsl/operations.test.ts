// Runs each line of operations.txt on WebGPU, on Fragscope's CPU and on its GPU path. Where the
// specification allows a range of results, all three must be inside it. Elsewhere they must be
// equal.

import assert from 'node:assert/strict';
import { after, test, type TestContext } from 'node:test';

import { openWebGpu } from '../browser/webgpu.ts';
import { DEVICES, render, THOROUGH } from './command_line.ts';
import { exactly, magnitude, type Range } from './intervals.ts';
import { type Form, inSingles, resultIn, shadersOf, statementsOf } from './operation_shader.ts';
import { type Operation, readOperations } from './operations.ts';
import { Seeded } from './seeded.ts';

const OPERATIONS_PER_SHADER = 64;

/** Chromium rounds their tie at -0.5 down, and the specification rounds it up. */
const WRONG_IN_WEBGPU = /^pack\w+snorm/;

const operations = readOperations(THOROUGH);
const webGpu = await openWebGpu();
after(webGpu.close);

const isBounded = (range: Range) => magnitude(range) < Infinity;

class Tally {
  faults = new Map<string, string>();
  bounded = 0;
  unbounded = 0;

  /** `frames` has WebGPU's first. */
  add(batch: Operation[], row: number, frames: [string, Float32Array][]): void {
    const { title, rule, samples } = batch[row]!;
    const before = this.bounded;
    for (const [sample, values] of samples.entries()) {
      const allowed = rule?.(...values) ?? resultIn(frames[0]![1], batch, row, sample).map(exactly);
      for (const range of allowed) this[isBounded(range) ? 'bounded' : 'unbounded']++;
      for (const [device, frame] of frames) {
        if (device === 'WebGPU' && WRONG_IN_WEBGPU.test(title)) continue;
        const result = resultIn(frame, batch, row, sample);
        const fits = (range: Range, at: number) =>
          !isBounded(range) || (result[at]! >= range[0] && result[at]! <= range[1]);
        if (allowed.every(fits)) continue;
        const said = [values, result, allowed].map((each) => JSON.stringify(each));
        this.faults.set(`${title} on ${device}`, `${said[0]} gives ${said[1]}, not ${said[2]}`);
      }
    }
    assert.ok(this.bounded > before, `${title} has no sample with a bound`);
  }
}

async function compare(context: TestContext, all: Operation[], form: Form): Promise<void> {
  const tally = new Tally();
  for (let first = 0; first < all.length; first += OPERATIONS_PER_SHADER) {
    const batch = all.slice(first, first + OPERATIONS_PER_SHADER);
    const { ours, twin } = shadersOf(batch, form);
    const frames = await Promise.all([
      webGpu.draw(twin).then((frame): [string, Float32Array] => ['WebGPU', frame]),
      ...DEVICES.map(async (each): Promise<[string, Float32Array]> => [
        each,
        await render(ours, each, webGpu),
      ]),
    ]);
    for (const row of batch.keys()) tally.add(batch, row, frames);
  }
  context.diagnostic(
    `${all.length} operations, ${tally.bounded} results, and ${tally.unbounded} with no bound`,
  );
  const faults = [...tally.faults].map(([where, what]) => `\n${where}: ${what}`);
  assert.ok(faults.length === 0, faults.join(''));
}

test('operations on variables give what WGSL allows', (context) =>
  compare(context, operations, 'variables'));

function suitsConstants({ title, rule }: Operation, operands: number[][]): boolean {
  // WGSL may ignore the sign of zero, and Tint takes one constant for the other.
  if (title.startsWith('bitcast') && operands.flat().includes(0)) return false;
  return rule?.(...operands).every(isBounded) ?? true;
}

for (const form of ['concrete constants', 'abstract constants'] as const) {
  test(`operations on ${form} give what WGSL allows`, async (context) => {
    const random = new Seeded(2);
    const candidates = operations.flatMap((operation) => {
      // Without their types, f16s would be the same as f32s.
      if (form === 'abstract constants' && operation.title.includes('f16')) return [];
      const sound = operation.samples.filter((each) => suitsConstants(operation, each));
      return Array.from({ length: Math.min(THOROUGH ? 4 : 1, sound.length) }, () => ({
        ...operation,
        samples: [random.pick(sound)],
      }));
    });
    // A constant that overflows or divides by zero is an error, and verdicts.test.ts has those.
    const errors = await webGpu.errorsIn(
      candidates.map((each) =>
        inSingles(`fn f() { var bits: vec4u; ${statementsOf(each, each.twin, form)} }`),
      ),
    );
    const valid = candidates.filter((_, at) => !errors[at]);
    assert.ok(valid.length > candidates.length / 2);
    await compare(context, valid, form);
  });
}
