// WebGPU, the CPU and the GPU path must give random programs the same bits.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { openWebGpu } from '../browser/webgpu.ts';
import { render, THOROUGH } from './command_line.ts';
import { randomProgram } from './random_program.ts';

/** Mesa 22.3 miscompiles it. SwiftShader gets the same GLSL right. */
const WRONG_ON_LLVMPIPE = 122;

const webGpu = await openWebGpu();
after(webGpu.close);

for (let seed = 1; seed <= (THOROUGH ? 200 : 10); seed++) {
  test(`random program ${seed} gives WebGPU's bits`, async (context) => {
    const drawing = { code: randomProgram(seed), width: 16, height: 4 };
    const unlessTooLarge = (error: Error) => {
      if (!error.message.includes('too long to compile')) throw error;
      context.diagnostic('Fragscope leaves it to the CPU');
    };
    const [expected, onCpu, onGpu] = await Promise.all([
      webGpu.draw(drawing),
      render(drawing, 'CPU', webGpu),
      render(drawing, 'GPU', webGpu).catch(unlessTooLarge),
    ]);
    assert.ok(new Set(expected).size > 4, 'its pixels differ');
    assert.deepEqual(onCpu, expected, 'the CPU differs');
    if (onGpu && seed !== WRONG_ON_LLVMPIPE) assert.deepEqual(onGpu, expected, 'the GPU differs');
  });
}
