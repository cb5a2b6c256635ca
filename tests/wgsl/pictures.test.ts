// Each shader in pictures/ must draw what it draws in WebGPU, on the CPU and on the GPU path. Its
// comments give the frame's `size:`, and what the values must be `within:`.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { openWebGpu } from '../browser/webgpu.ts';
import { DEVICES, render } from './command_line.ts';
import { IMAGE_FILES, samplersOf, texturesOf } from './resources.ts';

const FOLDER = join(import.meta.dirname, 'pictures');

const webGpu = await openWebGpu();
after(webGpu.close);

for (const name of readdirSync(FOLDER)) {
  test(`${name} draws what it draws in WebGPU`, async () => {
    const code = readFileSync(join(FOLDER, name), 'utf8');
    const numbersAfter = (key: string) =>
      new RegExp(`${key} ([\\d. ]+)`).exec(code)?.[1]!.split(' ').map(Number) ?? [];
    const [width = 0, height = 0] = numbersAfter('size:');
    const [tolerance = 0] = numbersAfter('within:');
    const [vertices] = numbersAfter('fragscope mesh');

    const resources = { textures: texturesOf(code), samplers: samplersOf(code) };
    const expected = await webGpu.draw({ code, width, height, vertices, ...resources });
    assert.ok(new Set(expected).size > 4, 'its pixels differ');
    const faults = new Map<string, string>();
    for (const device of DEVICES) {
      const frame = await render({ code, width, height, files: IMAGE_FILES }, device, webGpu);
      for (const [at, value] of expected.entries()) {
        if (Math.abs(frame[at]! - value) <= tolerance) continue;
        const row = height - 1 - Math.floor(at / 4 / width);
        const where = `\n${device}, row ${row} from the top`;
        faults.set(where, `${frame[at]} for ${value} in column ${(at >> 2) % width}`);
      }
    }
    assert.ok(faults.size === 0, [...faults].map((fault) => fault.join(': ')).join(''));
  });
}
