// wgsl_reflect's interpreter, as a yardstick. It runs compute shaders, so it is given the fragment
// stage as a function, and a kernel that calls it for pixels all over the frame.

import { WgslExec, WgslParser } from 'wgsl_reflect/wgsl_reflect.module.js';

/** So many pixels each way. A whole frame would take it many minutes. */
const GRID = 4;

export interface Interpreted {
  /** Of processor time, for one pixel. */
  seconds: number;
  pixels: { x: number; y: number; color: number[] }[];
}

/** `wgsl` is an export of a shader that reads only the frame's size and the time, which is 1. */
export function interpret(wgsl: string, side: number): Interpreted {
  const step = side / GRID;
  const code = `${wgsl
    .replace(/@fragment\s+fn main\(@builtin\(position\)/, 'fn shade(')
    .replace('-> @location(0)', '->')
    .replace(/^diagnostic.*/m, '')
    // It takes a uniform f32 for a vector, and `block` for a keyword.
    .replace(/^@group.* resolution: .*/m, `const resolution = vec2f(${side}.0, ${side}.0);`)
    .replace(/^@group.* time: .*/m, 'const time = 1.0;')
    .replaceAll('block(', 'aBlock(')}
@group(0) @binding(0) var<storage, read_write> colors: array<vec4f>;
@compute @workgroup_size(1) fn kernel(@builtin(global_invocation_id) id: vec3u) {
  let at = vec2f(f32(id.x), f32(id.y)) * ${step}.0 + ${step / 2 + 0.5};
  colors[id.y * ${GRID}u + id.x] = shade(vec4f(at.x, at.y, 0.0, 1.0));
}`;
  const colors = new Float32Array(4 * GRID * GRID);
  const interpreter = new WgslExec(WgslParser.Parse(code));
  const run = () => interpreter.dispatchWorkgroups('kernel', [GRID, GRID, 1], { 0: { 0: colors } });
  const seconds = () => Object.values(process.cpuUsage()).reduce((a, b) => a + b) / 1e6;
  run();
  const start = seconds();
  run();
  return {
    seconds: (seconds() - start) / GRID ** 2,
    pixels: Array.from({ length: GRID ** 2 }, (_, at) => ({
      x: (at % GRID) * step + step / 2,
      y: side - 1 - (Math.floor(at / GRID) * step + step / 2),
      color: [...colors.subarray(4 * at, 4 * at + 4)],
    })),
  };
}
