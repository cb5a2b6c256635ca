// Runs in a page: a Shadertoy shader's own text, on WebGL2, with nothing of Fragscope's in between.

interface Input {
  id: number;
  channel: number;
  ctype: string;
  sampler: { filter: string; wrap: string; srgb: string };
  /** A file of texels, for media. */
  standIn?: string;
}

interface Tab {
  type: string;
  code: string;
  inputs: Input[];
  outputs: { id: number }[];
}

interface Job {
  tabs: Tab[];
  width: number;
  height: number;
  frame: number;
  date: [number, number, number, number];
}

type Size = [width: number, height: number, depth: number];
type Gl = WebGL2RenderingContext;
const GL = WebGL2RenderingContext;

/** What a channel reads. A pass draws into its second texture, and then the two change places. */
interface Source {
  target: GLenum;
  size: Size;
  textures: WebGLTexture[];
}

interface Pass extends Source {
  tab: Tab;
  program: WebGLProgram;
}

const CUBE_SIDE = 1024;
const ORDER = ['buffer', 'cubemap', 'image'];

/** For each face: its centre, and the ways in which its x and its y grow. */
const FACES = [
  [1, 0, 0, 0, 0, -1, 0, -1, 0],
  [-1, 0, 0, 0, 0, 1, 0, -1, 0],
  [0, 1, 0, 1, 0, 0, 0, 0, 1],
  [0, -1, 0, 1, 0, 0, 0, 0, -1],
  [0, 0, 1, 1, 0, 0, 0, -1, 0],
  [0, 0, -1, -1, 0, 0, 0, -1, 0],
];

const VERTEX = `#version 300 es
void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }`;

const HEADER = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler3D;
precision highp samplerCube;
#define HW_PERFORMANCE 1
uniform vec3 iResolution, iChannelResolution[4];
uniform float iTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];
uniform int iFrame;
uniform vec4 iMouse, iDate;
uniform mat3 bareFace;
out vec4 bareColor;
`;

// As on Shadertoy, `main` comes first, where the author's macros cannot reach it.
const FLAT_MAIN = `void mainImage(out vec4, in vec2);
void main() { vec4 color; mainImage(color, gl_FragCoord.xy); bareColor = color; }
`;
const CUBE_MAIN = `void mainCubemap(out vec4, in vec2, in vec3, in vec3);
void main() {
  vec4 color;
  vec3 way = bareFace * vec3(1, 2.0 * gl_FragCoord.xy / iResolution.xy - 1.0);
  mainCubemap(color, gl_FragCoord.xy, vec3(0), normalize(way));
  bareColor = color;
}
`;

const SHAPES: Record<string, [string, GLenum]> = {
  cubemap: ['samplerCube', GL.TEXTURE_CUBE_MAP],
  volume: ['sampler3D', GL.TEXTURE_3D],
};
const shapeOf = (kind = '') => SHAPES[kind] ?? (['sampler2D', GL.TEXTURE_2D] as const);

function fragmentOf(tab: Tab, common: string): string {
  const channels = [0, 1, 2, 3].map((channel) => {
    const [type] = shapeOf(tab.inputs.find((input) => input.channel === channel)?.ctype);
    return `uniform ${type} iChannel${channel};\n`;
  });
  const main = tab.type === 'cubemap' ? CUBE_MAIN : FLAT_MAIN;
  const code = `${common}\n${tab.code}\n`.replace(/\b(lowp|mediump)\b/g, 'highp');
  return HEADER + channels.join('') + main + code;
}

/** Gives the driver's complaint, if it has one. */
function link(gl: Gl, fragment: string): WebGLProgram | string {
  const program = gl.createProgram();
  for (const [stage, text] of [
    [GL.VERTEX_SHADER, VERTEX],
    [GL.FRAGMENT_SHADER, fragment],
  ] as const) {
    const shader = gl.createShader(stage) as WebGLShader;
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, GL.COMPILE_STATUS)) return gl.getShaderInfoLog(shader) ?? '';
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (gl.getProgramParameter(program, GL.LINK_STATUS)) return program;
  return gl.getProgramInfoLog(program) ?? '';
}

function makeTexture(gl: Gl, target: GLenum, size: Size, format: GLenum): WebGLTexture {
  const texture = gl.createTexture();
  const levels = Math.floor(Math.log2(Math.max(...size))) + 1;
  gl.bindTexture(target, texture);
  if (target === GL.TEXTURE_3D) gl.texStorage3D(target, levels, format, ...size);
  else gl.texStorage2D(target, levels, format, size[0], size[1]);
  return texture;
}

function facesOf(target: GLenum): GLenum[] {
  if (target !== GL.TEXTURE_CUBE_MAP) return [target];
  return FACES.map((_, face) => GL.TEXTURE_CUBE_MAP_POSITIVE_X + face);
}

function makePass(gl: Gl, job: Job, tab: Tab, program: WebGLProgram): Pass {
  const isCube = tab.type === 'cubemap';
  const [, target] = shapeOf(tab.type);
  const size: Size = isCube ? [CUBE_SIDE, CUBE_SIDE, 1] : [job.width, job.height, 1];
  const textures = [0, 1].map(() =>
    makeTexture(gl, target, size, isCube ? GL.RGBA16F : GL.RGBA32F),
  );
  return { tab, program, target, size, textures };
}

async function loadStandIn(gl: Gl, input: Input, file: string): Promise<Source> {
  const bytes = await (await fetch(file)).arrayBuffer();
  const [width = 0, height = 0, depth = 0] = new Int32Array(bytes, 0, 3);
  const texels = new Uint8Array(bytes, 12);
  const [, target] = shapeOf(input.ctype);
  const size: Size = [width, height, target === GL.TEXTURE_3D ? depth : 1];
  const format = input.sampler.srgb === 'true' ? GL.SRGB8_ALPHA8 : GL.RGBA8;
  const texture = makeTexture(gl, target, size, format);
  if (target === GL.TEXTURE_3D) {
    gl.texSubImage3D(target, 0, 0, 0, 0, ...size, GL.RGBA, GL.UNSIGNED_BYTE, texels);
  } else {
    for (const [index, face] of facesOf(target).entries()) {
      const start = 4 * width * height * index;
      gl.texSubImage2D(face, 0, 0, 0, width, height, GL.RGBA, GL.UNSIGNED_BYTE, texels, start);
    }
  }
  gl.generateMipmap(target);
  return { target, size, textures: [texture] };
}

async function sourceOf(gl: Gl, input: Input, passes: Pass[]): Promise<Source | undefined> {
  if (input.standIn) return loadStandIn(gl, input, input.standIn);
  if (input.ctype === 'keyboard') {
    const size: Size = [256, 3, 1];
    return { target: GL.TEXTURE_2D, size, textures: [makeTexture(gl, GL.TEXTURE_2D, size, GL.R8)] };
  }
  // There is only one cube pass, whatever its id.
  return passes.find(
    ({ tab }) => tab.type === input.ctype && (tab.type === 'cubemap' || idOf(tab) === input.id),
  );
}

const idOf = (tab: Tab) => tab.outputs[0]?.id ?? 0;

function bindChannel(gl: Gl, input: Input, source: Source): void {
  const { filter, wrap } = input.sampler;
  const { target } = source;
  gl.bindTexture(target, source.textures[0] ?? null);
  const within = filter === 'nearest' ? GL.NEAREST : GL.LINEAR;
  const isMipmapped = filter === 'mipmap';
  gl.texParameteri(target, GL.TEXTURE_MAG_FILTER, within);
  gl.texParameteri(target, GL.TEXTURE_MIN_FILTER, isMipmapped ? GL.LINEAR_MIPMAP_LINEAR : within);
  if (isMipmapped && !input.standIn) gl.generateMipmap(target);
  // Two channels may read one texture in different ways.
  const sampler = gl.createSampler();
  for (const name of [GL.TEXTURE_MAG_FILTER, GL.TEXTURE_MIN_FILTER]) {
    gl.samplerParameteri(sampler, name, gl.getTexParameter(target, name));
  }
  for (const axis of [GL.TEXTURE_WRAP_S, GL.TEXTURE_WRAP_T, GL.TEXTURE_WRAP_R]) {
    gl.samplerParameteri(sampler, axis, wrap === 'clamp' ? GL.CLAMP_TO_EDGE : GL.REPEAT);
  }
  gl.bindSampler(input.channel, sampler);
}

function drawPass(gl: Gl, job: Job, pass: Pass, frame: number, sources: Map<Input, Source>): void {
  const at = (name: string) => gl.getUniformLocation(pass.program, name);
  const [year, month, day, seconds] = job.date;
  gl.useProgram(pass.program);
  gl.uniform3fv(at('iResolution'), pass.size);
  gl.uniform1i(at('iFrame'), frame);
  gl.uniform1f(at('iTime'), frame / 60);
  gl.uniform1f(at('iTimeDelta'), 1 / 60);
  gl.uniform1f(at('iFrameRate'), 60);
  gl.uniform1f(at('iSampleRate'), 44_100);
  gl.uniform4f(at('iDate'), year, month, day, seconds + frame / 60);
  for (let channel = 0; channel < 4; channel++) {
    const input = pass.tab.inputs.find((each) => each.channel === channel);
    const source = input && sources.get(input);
    gl.uniform1i(at(`iChannel${channel}`), channel);
    gl.uniform3fv(at(`iChannelResolution[${channel}]`), source?.size ?? [0, 0, 0]);
    gl.activeTexture(GL.TEXTURE0 + channel);
    for (const target of [GL.TEXTURE_2D, GL.TEXTURE_3D, GL.TEXTURE_CUBE_MAP]) {
      gl.bindTexture(target, null);
    }
    if (source) bindChannel(gl, input, source);
  }
  gl.viewport(0, 0, pass.size[0], pass.size[1]);
  pass.textures.reverse();
  for (const [index, face] of facesOf(pass.target).entries()) {
    const texture = pass.textures[0] ?? null;
    gl.framebufferTexture2D(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, face, texture, 0);
    gl.uniformMatrix3fv(at('bareFace'), false, FACES[index] ?? []);
    gl.drawArrays(GL.TRIANGLES, 0, 3);
  }
}

async function run(gl: Gl, job: Job, passes: Pass[]): Promise<number[]> {
  const sources = new Map<Input, Source>();
  for (const input of passes.flatMap(({ tab }) => tab.inputs)) {
    const source = await sourceOf(gl, input, passes);
    if (source) sources.set(input, source);
  }
  gl.bindFramebuffer(GL.FRAMEBUFFER, gl.createFramebuffer());
  for (let frame = 0; frame <= job.frame; frame++) {
    for (const pass of passes) {
      // Nothing reads Image, so only its last frame matters.
      if (pass.tab.type !== 'image' || frame === job.frame) drawPass(gl, job, pass, frame, sources);
    }
  }
  const values = new Float32Array(4 * job.width * job.height);
  gl.readPixels(0, 0, job.width, job.height, GL.RGBA, GL.FLOAT, values);
  const error = gl.getError();
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  if (error) throw new Error(`GL error ${error}`);
  return [...values]
    .filter((_, index) => index % 4 < 3)
    .map((value) => (value > 0 ? Math.round(Math.min(value, 1) * 255) : 0));
}

/** Gives the driver's complaint, or a function that draws the job as RGB, bottom row first. */
export async function compile(name: string): Promise<string | (() => Promise<number[]>)> {
  const job: Job = await (await fetch(`${name}.json`)).json();
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
  if (!gl?.getExtension('EXT_color_buffer_float') || !gl.getExtension('OES_texture_float_linear')) {
    throw new Error('no float targets');
  }
  const common = job.tabs.find(({ type }) => type === 'common')?.code ?? '';
  const tabs = job.tabs
    .filter(({ type }) => ORDER.includes(type))
    .sort((a, b) => ORDER.indexOf(a.type) - ORDER.indexOf(b.type) || idOf(a) - idOf(b));
  const passes: Pass[] = [];
  for (const tab of tabs) {
    const program = link(gl, fragmentOf(tab, common));
    if (gl.isContextLost()) throw new Error('the context was lost');
    if (typeof program === 'string') return program;
    passes.push(makePass(gl, job, tab, program));
  }
  return () => run(gl, job, passes);
}
