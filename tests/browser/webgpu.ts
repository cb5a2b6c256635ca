// Chromium's WebGPU on SwiftShader: the oracle for WGSL. Its compiler is Tint.

import { launch, serve } from './harness.ts';

export interface GpuTexture {
  binding: number;
  format: GPUTextureFormat;
  view: GPUTextureViewDimension;
  size: [width: number, height: number, layers: number];
  /** The bytes of each mipmap level, top row first, in Base64. With none, it is multisampled. */
  levels: string[];
}

export interface GpuDraw {
  code: string;
  width: number;
  height: number;
  /** How many vertices the code's own vertex stage draws. Without it, the frame is filled. */
  vertices?: number;
  topology?: GPUPrimitiveTopology;
  /** In group 0. The fragment stage must use each of them. */
  textures?: GpuTexture[];
  uniforms?: { binding: number; floats: number[] }[];
  samplers?: (GPUSamplerDescriptor & { binding: number })[];
}

export interface WebGpu {
  /** Tint's first error in each text, or '' where it has none. */
  errorsIn(codes: string[]): Promise<string[]>;
  /** The same of the browser's WebGL2, for fragment shaders in GLSL. */
  errorsInGlsl(codes: string[]): Promise<string[]>;
  /** RGBA floats, bottom row first, as in the command line's `.f32`. */
  draw(draw: GpuDraw): Promise<Float32Array>;
  close(): Promise<void>;
}

declare const device: GPUDevice;

async function openDevice(): Promise<void> {
  const adapter = await navigator.gpu.requestAdapter();
  if (!adapter) throw new Error('Chromium has no WebGPU adapter');
  const requiredFeatures = [...adapter.features] as GPUFeatureName[];
  Object.assign(globalThis, { device: await adapter.requestDevice({ requiredFeatures }) });
}

function firstErrors(codes: string[]): Promise<string[]> {
  return Promise.all(
    codes.map(async (code) => {
      // The scope keeps the error off the console.
      device.pushErrorScope('validation');
      const module = device.createShaderModule({ code });
      void device.popErrorScope();
      const { messages } = await module.getCompilationInfo();
      const error = messages.find(({ type }) => type === 'error');
      return error ? `${error.lineNum}:${error.linePos}: ${error.message}` : '';
    }),
  );
}

function glslErrors(codes: string[]): string[] {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2')!;
  const errors = codes.map((code) => {
    const shader = gl.createShader(gl.FRAGMENT_SHADER)!;
    gl.shaderSource(shader, code);
    gl.compileShader(shader);
    return gl.getShaderParameter(shader, gl.COMPILE_STATUS) ? '' : gl.getShaderInfoLog(shader)!;
  });
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return errors;
}

/** Runs in the page, and gives the frame's bytes in Base64. */
async function drawInPage(draw: GpuDraw): Promise<string> {
  const {
    code,
    width,
    height,
    vertices,
    topology,
    textures = [],
    samplers = [],
    uniforms = [],
  } = draw;
  const FILLING = `@vertex fn fill(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(i & 1, i >> 1)) * 4 - 1, 0, 1);
  }`;
  const TEXTURE = { copyFrom: 1, copyTo: 2, sampled: 4, stored: 8, drawnTo: 16 };
  const BUFFER = { mapped: 1, copyTo: 8, uniform: 64 };
  const format = 'rgba32float';

  device.pushErrorScope('validation');
  const module = device.createShaderModule({ code });
  const pipeline = device.createRenderPipeline({
    layout: 'auto',
    vertex: { module: vertices ? module : device.createShaderModule({ code: FILLING }) },
    primitive: { topology },
    fragment: { module, targets: [{ format }] },
  });
  const entries: GPUBindGroupEntry[] = samplers.map((each) => ({
    binding: each.binding,
    resource: device.createSampler(each),
  }));
  for (const { binding, floats } of uniforms) {
    const buffer = device.createBuffer({ size: 16, usage: BUFFER.uniform | BUFFER.copyTo });
    device.queue.writeBuffer(buffer, 0, Float32Array.from(floats));
    entries.push({ binding, resource: { buffer } });
  }
  for (const { binding, format, view, size, levels } of textures) {
    const canBeStored = levels.length === 1 && format === 'rgba8unorm';
    const use = levels.length === 0 ? TEXTURE.drawnTo : canBeStored ? TEXTURE.stored : 0;
    const texture = device.createTexture({
      size,
      format,
      dimension: view === '1d' || view === '3d' ? view : '2d',
      mipLevelCount: Math.max(levels.length, 1),
      sampleCount: levels.length > 0 ? 1 : 4,
      usage: TEXTURE.copyTo | TEXTURE.sampled | use,
    });
    levels.forEach((level, mipLevel) => {
      const bytes = Uint8Array.from(atob(level), (character) => character.charCodeAt(0));
      const shrunk = (side: number) => Math.max(side >> mipLevel, 1);
      const [across, down] = [shrunk(size[0]), shrunk(size[1])];
      const layers = view === '3d' ? shrunk(size[2]) : size[2];
      device.queue.writeTexture(
        { texture, mipLevel },
        bytes,
        { bytesPerRow: bytes.length / down / layers, rowsPerImage: down },
        [across, down, layers],
      );
    });
    entries.push({ binding, resource: texture.createView({ dimension: view }) });
  }

  const size = [width, height];
  const texture = device.createTexture({ size, format, usage: TEXTURE.drawnTo | TEXTURE.copyFrom });
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view: texture.createView(), loadOp: 'clear', storeOp: 'store' }],
  });
  pass.setPipeline(pipeline);
  if (entries.length > 0) {
    const layout = pipeline.getBindGroupLayout(0);
    pass.setBindGroup(0, device.createBindGroup({ layout, entries }));
  }
  pass.draw(vertices ?? 3);
  pass.end();
  const bytesPerRow = Math.ceil(width / 16) * 256;
  const usage = BUFFER.mapped | BUFFER.copyTo;
  const buffer = device.createBuffer({ size: bytesPerRow * height, usage });
  encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, size);
  device.queue.submit([encoder.finish()]);
  const error = await device.popErrorScope();
  if (error) throw new Error(error.message);

  await buffer.mapAsync(BUFFER.mapped);
  const bytes = new Uint8Array(buffer.getMappedRange());
  let rows = '';
  for (let row = height; row-- > 0;)
    rows += String.fromCharCode(...bytes.subarray(row * bytesPerRow).subarray(0, width * 16));
  buffer.destroy();
  return btoa(rows);
}

export async function openWebGpu(): Promise<WebGpu> {
  // WebGPU is only for secure pages, of which loopback is one.
  const server = await serve();
  server.files.set('index.html', '<!doctype html>');
  const browser = await launch(
    '--enable-unsafe-webgpu',
    '--use-webgpu-adapter=swiftshader',
    // The first flag would also turn on experiments that no page can count on.
    '--disable-dawn-features=allow_unsafe_apis,expose_wgsl_experimental_features',
  );
  const close = async () => {
    await browser.close();
    server.close();
  };
  try {
    const page = await browser.newPage();
    await page.goto(server.url);
    await page.evaluate(openDevice);
    return {
      errorsIn: (codes) => page.evaluate(firstErrors, codes),
      errorsInGlsl: (codes) => page.evaluate(glslErrors, codes),
      draw: async (draw) => {
        const bytes = Buffer.from(await page.evaluate(drawInPage, draw), 'base64');
        return new Float32Array(Uint8Array.from(bytes).buffer);
      },
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
