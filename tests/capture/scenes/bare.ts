// WebGL with no framework. The address's fragment names a scene.

import { swirl } from './pictures.ts';

const canvas = document.querySelector('canvas');
const scene = location.hash.slice(1);
const gl = canvas.getContext(scene.endsWith('1') ? 'webgl' : 'webgl2', {
  antialias: false,
  stencil: true,
  alpha: false,
});
globalThis.gl = gl;

function programOf(vertex, fragment, fedBack = []) {
  const program = gl.createProgram();
  for (const [type, text] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  gl.bindAttribLocation(program, 0, 'corner');
  if (fedBack.length > 0) gl.transformFeedbackVaryings(program, fedBack, gl.SEPARATE_ATTRIBS);
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS))
    throw new Error(gl.getAttachedShaders(program).map((each) => gl.getShaderInfoLog(each)));
  return {
    use: () => gl.useProgram(program),
    at: (name) => gl.getUniformLocation(program, name),
    program,
  };
}

function bufferOf(data, target = gl.ARRAY_BUFFER) {
  const buffer = gl.createBuffer();
  gl.bindBuffer(target, buffer);
  gl.bufferData(target, data, gl.STATIC_DRAW);
  return buffer;
}

function textureOn(unit, target, min, mag = min) {
  const texture = gl.createTexture();
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(target, texture);
  gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, min);
  gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, mag);
  return texture;
}

function framebufferOf(texture, attachment = gl.COLOR_ATTACHMENT0) {
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, texture, 0);
  return framebuffer;
}

/** From 0 to 1, as a fan, in attribute 0. */
function useSquare() {
  bufferOf(new Uint8Array([0, 0, 255, 0, 255, 255, 0, 255]));
  gl.vertexAttribPointer(0, 2, gl.UNSIGNED_BYTE, true, 0, 0);
  gl.enableVertexAttribArray(0);
}
const drawSquare = () => gl.drawArrays(gl.TRIANGLE_FAN, 0, 4);

const ES300 = '#version 300 es\nprecision highp float;\n';
const FILLING = `${ES300}in vec2 corner; out vec2 uv;
void main() { uv = corner; gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0); }`;

const SCENES = {
  /** Instances, a strip, mipmaps with the default filter, a cube map, floats and a render target. */
  webgl1() {
    const instancing = gl.getExtension('ANGLE_instanced_arrays');
    gl.getExtension('OES_texture_float');
    gl.getExtension('OES_standard_derivatives');
    textureOn(0, gl.TEXTURE_2D, gl.NEAREST_MIPMAP_LINEAR, gl.LINEAR);
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGB, gl.RGB, gl.UNSIGNED_BYTE, swirl(32));
    gl.generateMipmap(gl.TEXTURE_2D);
    textureOn(1, gl.TEXTURE_CUBE_MAP, gl.LINEAR);
    for (let face = 0; face < 6; face++) {
      const texels = Uint8Array.from(
        { length: 16 * 16 },
        (_, at) => 30 * face + (at % 16) + 4 * (at >> 4),
      );
      gl.texImage2D(
        gl.TEXTURE_CUBE_MAP_POSITIVE_X + face,
        0,
        gl.LUMINANCE,
        16,
        16,
        0,
        gl.LUMINANCE,
        gl.UNSIGNED_BYTE,
        texels,
      );
    }
    for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
      gl.texParameteri(gl.TEXTURE_CUBE_MAP, wrap, gl.CLAMP_TO_EDGE);
    textureOn(2, gl.TEXTURE_2D, gl.NEAREST);
    gl.texImage2D(
      gl.TEXTURE_2D,
      0,
      gl.RGBA,
      1,
      1,
      0,
      gl.RGBA,
      gl.FLOAT,
      new Float32Array([-1234.5, 1e-9, 0.1, 0]),
    );
    const offscreen = textureOn(3, gl.TEXTURE_2D, gl.LINEAR);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 32, 32, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    const framebuffer = framebufferOf(offscreen);

    const vertex = `attribute vec2 corner; attribute vec2 shift; attribute float size; varying vec2 uv;
void main() { uv = corner; gl_Position = vec4(size * (2.0 * corner - 1.0) + shift, 0.0, 1.0); }`;
    const ramp = programOf(
      vertex,
      `precision mediump float; varying vec2 uv;
void main() { gl_FragColor = vec4(uv, 0.25, 1.0); }`,
    );
    const tiles = programOf(
      vertex,
      `#extension GL_OES_standard_derivatives : enable
precision highp float;
uniform sampler2D picture, numbers, ramp;
uniform samplerCube sky;
struct Lamp { vec3 color; float gain[2]; };
uniform Lamp lamps[2];
uniform float time; // @range is no annotation here.
varying vec2 uv;
void main() {
  vec4 wide = texture2D(numbers, uv);
  float turn = 6.0 * uv.x;
  float sky = textureCube(sky, vec3(sin(turn), 3.0 * uv.y - 1.5, cos(turn))).r;
  vec3 color = 0.5 * texture2D(picture, uv).rgb + 0.2 * texture2D(ramp, uv).rgb + 0.2 * sky;
  color += lamps[1].color * lamps[1].gain[1] * time + dFdx(uv.x) + wide.b + wide.r / 12345.0;
  gl_FragColor = vec4(color, 1.0);
}`,
    );
    tiles.use();
    for (const [unit, name] of ['picture', 'sky', 'numbers', 'ramp'].entries())
      gl.uniform1i(tiles.at(name), unit);
    gl.uniform3f(tiles.at('lamps[1].color'), 0.1, 0, 0.2);
    gl.uniform1fv(tiles.at('lamps[1].gain'), [9, 0.25]);
    gl.uniform1f(tiles.at('time'), 2);
    useSquare();
    bufferOf(new Uint8Array([9, 9, 0, 1, 3, 2]), gl.ELEMENT_ARRAY_BUFFER);
    const shifts = bufferOf(24);
    gl.bufferSubData(gl.ARRAY_BUFFER, 8, new Float32Array([-0.5, 0, 0.5, 0]));
    const place = ({ program }, name) => gl.getAttribLocation(program, name);
    return () => {
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      gl.viewport(0, 0, 32, 32);
      ramp.use();
      gl.vertexAttrib1f(place(ramp, 'size'), 1);
      gl.vertexAttrib2f(place(ramp, 'shift'), 0, 0);
      drawSquare();
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      gl.viewport(0, 0, canvas.width, canvas.height);
      gl.clearColor(0.1, 0.1, 0.2, 1);
      gl.clear(gl.COLOR_BUFFER_BIT);
      tiles.use();
      const shift = place(tiles, 'shift');
      gl.vertexAttrib1f(place(tiles, 'size'), 0.45);
      gl.bindBuffer(gl.ARRAY_BUFFER, shifts);
      gl.vertexAttribPointer(shift, 2, gl.FLOAT, false, 0, 8);
      gl.enableVertexAttribArray(shift);
      instancing.vertexAttribDivisorANGLE(shift, 1);
      instancing.drawElementsInstancedANGLE(gl.TRIANGLE_STRIP, 4, gl.UNSIGNED_BYTE, 2, 2);
      gl.disableVertexAttribArray(shift);
    };
  },

  /** Blocks, every shape of texture, integers, sRGB, a depth comparison, a sampler and a viewport. */
  webgl2() {
    const bytes = (count, step) => Uint8Array.from({ length: count }, (_, at) => (at * step) % 251);
    textureOn(0, gl.TEXTURE_3D, gl.LINEAR);
    gl.texImage3D(gl.TEXTURE_3D, 0, gl.RGBA8, 2, 3, 4, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes(96, 7));
    textureOn(1, gl.TEXTURE_2D_ARRAY, gl.NEAREST);
    gl.texStorage3D(gl.TEXTURE_2D_ARRAY, 1, gl.SRGB8_ALPHA8, 2, 2, 3);
    gl.texSubImage3D(
      gl.TEXTURE_2D_ARRAY,
      0,
      0,
      0,
      0,
      2,
      2,
      3,
      gl.RGBA,
      gl.UNSIGNED_BYTE,
      bytes(48, 13),
    );
    const sampler = gl.createSampler();
    gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_S, gl.MIRRORED_REPEAT);
    gl.bindSampler(1, sampler);
    textureOn(2, gl.TEXTURE_2D, gl.NEAREST);
    gl.texImage2D(
      gl.TEXTURE_2D,
      0,
      gl.RG32I,
      1,
      1,
      0,
      gl.RG_INTEGER,
      gl.INT,
      new Int32Array([-70000, 7]),
    );
    textureOn(3, gl.TEXTURE_2D, gl.NEAREST);
    gl.texImage2D(
      gl.TEXTURE_2D,
      0,
      gl.DEPTH_COMPONENT32F,
      2,
      1,
      0,
      gl.DEPTH_COMPONENT,
      gl.FLOAT,
      new Float32Array([0.25, 0.75]),
    );
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_FUNC, gl.GREATER);
    textureOn(4, gl.TEXTURE_2D, gl.LINEAR_MIPMAP_NEAREST, gl.NEAREST);
    gl.texStorage2D(gl.TEXTURE_2D, 3, gl.RGBA16F, 12, 5);
    for (const level of [1, 2]) {
      const [width, height] = [12 >> level, 5 >> level];
      const texels = Float32Array.from(
        { length: 4 * width * height },
        (_, at) => level / 8 + at / 256,
      );
      gl.texSubImage2D(gl.TEXTURE_2D, level, 0, 0, width, height, gl.RGBA, gl.FLOAT, texels);
    }
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_BASE_LEVEL, 1);

    const shader = programOf(
      FILLING,
      `${ES300}
uniform highp sampler3D volume;
uniform highp sampler2DArray layers;
uniform highp isampler2D counts;
uniform highp sampler2DShadow depths;
uniform sampler2D levels;
layout(std140) uniform Look { float gains[2]; layout(row_major) mat2x3 turn; bool on; } look;
layout(std140) uniform Loose { ivec2 steps; };
in vec2 uv;
out vec4 color;
void main() {
  vec3 sum = texture(volume, vec3(uv, 0.4)).rgb + texture(layers, vec3(2.0 * uv, 2)).rgb;
  sum += textureLod(levels, uv, 0.7).rgb + 0.3 * texture(depths, vec3(uv.x, 0.5, 0.5));
  sum += float(texelFetch(counts, ivec2(0), 0).r + steps.y) / 1e3;
  color = vec4(look.gains[1] * sum + look.turn * uv, 1.0);
  if (!look.on || !gl_FrontFacing) color.g = gl_FragCoord.x / 400.0;
}`,
    );
    shader.use();
    for (const [unit, name] of ['volume', 'layers', 'counts', 'depths', 'levels'].entries())
      gl.uniform1i(shader.at(name), unit);
    const blocks = new Float32Array(256);
    blocks.set([0, 0, 0, 0, 0.3, 0, 0, 0, 0.1, 0, 0, 0, 0, 0.2, 0, 0, 0.05, 0.05, 0, 0], 64);
    new Int32Array(blocks.buffer).set([1], 84);
    new Int32Array(blocks.buffer).set([0, 70100], 0);
    const buffer = bufferOf(blocks, gl.UNIFORM_BUFFER);
    for (const [binding, name] of ['Loose', 'Look'].entries()) {
      gl.uniformBlockBinding(
        shader.program,
        gl.getUniformBlockIndex(shader.program, name),
        binding + 1,
      );
      gl.bindBufferRange(gl.UNIFORM_BUFFER, binding + 1, buffer, 256 * binding, 256);
    }
    useSquare();
    gl.pixelStorei(gl.PACK_ROW_LENGTH, 3);
    return () => {
      gl.viewport(30, 20, 220, 100);
      gl.enable(gl.SCISSOR_TEST);
      gl.scissor(0, 0, 200, 110);
      gl.frontFace(gl.CW);
      drawSquare();
    };
  },

  /** A triangle that is fed back, and one that is hidden, each in a query. */
  feedback2() {
    const shader = programOf(
      `${ES300}in vec2 corner; out float height;
void main() { height = float(gl_VertexID + 1); gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0); }`,
      `${ES300}in float height; out vec4 color;
void main() { color = vec4(height / 4.0); }`,
      ['height'],
    );
    shader.use();
    useSquare();
    const heights = new Float32Array(6);
    const buffer = bufferOf(heights, gl.TRANSFORM_FEEDBACK_BUFFER);
    gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    const queries = [gl.createQuery(), gl.createQuery()];
    globalThis.results = async () => {
      while (!queries.every((each) => gl.getQueryParameter(each, gl.QUERY_RESULT_AVAILABLE)))
        await new Promise(requestAnimationFrame);
      const [written, passed] = queries.map((each) => +gl.getQueryParameter(each, gl.QUERY_RESULT));
      gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, heights);
      return { written, passed, heights: [...heights] };
    };
    return () => {
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      gl.enable(gl.DEPTH_TEST);
      gl.beginQuery(gl.TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, queries[0]);
      gl.beginTransformFeedback(gl.TRIANGLES);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      gl.endTransformFeedback();
      gl.endQuery(gl.TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN);
      gl.beginQuery(gl.ANY_SAMPLES_PASSED, queries[1]);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      gl.endQuery(gl.ANY_SAMPLES_PASSED);
    };
  },

  /** Two outputs and a depth go into textures, a clear layer is blended over one, and each is shown. */
  deferred2() {
    gl.getExtension('EXT_color_buffer_float');
    const [albedo, normals, depths] = [gl.RGBA8, gl.RGBA16F, gl.DEPTH_COMPONENT24].map(
      (format, unit) => {
        const texture = textureOn(unit, gl.TEXTURE_2D, gl.NEAREST);
        gl.texStorage2D(gl.TEXTURE_2D, 1, format, 8, 8);
        return texture;
      },
    );
    const framebuffer = framebufferOf(albedo);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT1, gl.TEXTURE_2D, normals, 0);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, depths, 0);
    const fill = programOf(
      FILLING,
      `${ES300}in vec2 uv;
layout(location = 0) out vec4 albedo;
layout(location = 1) out vec4 normal;
void main() {
  albedo = vec4(0.0, 0.5, 0.0, 1.0);
  normal = vec4(0.0, 0.0, sqrt(uv.y - 0.5), 1.0);
}`,
    );
    const veil = programOf(
      FILLING,
      `${ES300}in vec2 uv; out vec4 veil;
void main() { veil = vec4(1.0, 0.0, 0.0, step(0.5, uv.y)); }`,
    );
    const show = programOf(
      FILLING,
      `${ES300}uniform sampler2D shown; in vec2 uv; out vec4 color;
void main() { color = texture(shown, uv); }`,
    );
    useSquare();
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    return () => {
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      gl.viewport(0, 0, 8, 8);
      gl.drawBuffers([gl.COLOR_ATTACHMENT0, gl.COLOR_ATTACHMENT1]);
      gl.clear(gl.DEPTH_BUFFER_BIT);
      gl.enable(gl.DEPTH_TEST);
      fill.use();
      drawSquare();
      gl.disable(gl.DEPTH_TEST);
      gl.drawBuffers([gl.COLOR_ATTACHMENT0]);
      gl.enable(gl.BLEND);
      veil.use();
      drawSquare();
      gl.disable(gl.BLEND);
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      show.use();
      for (const unit of [0, 1, 2]) {
        gl.viewport(80 * unit, 0, 80, 160);
        gl.uniform1i(show.at('shown'), unit);
        drawSquare();
      }
    };
  },

  /** A wall at depth 0 on the left, and then one draw of three veils that add red, green and blue. */
  layers2() {
    const shader = programOf(
      `${ES300}in vec2 corner; uniform vec3 depths; flat out int layer;
void main() { layer = gl_InstanceID; gl_Position = vec4(2.0 * corner - 1.0, depths[layer], 1.0); }`,
      `${ES300}uniform float gain; flat in int layer; out vec4 color;
void main() {
  color = gain * step(gl_FragCoord.y, 60.0) * vec4(equal(ivec4(layer), ivec4(0, 1, 2, 3)));
}`,
    );
    shader.use();
    useSquare();
    gl.blendFunc(gl.ONE, gl.ONE);
    gl.enable(gl.DEPTH_TEST);
    return () => {
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      gl.viewport(0, 0, 120, 160);
      gl.uniform3f(shader.at('depths'), 0, 0, 0);
      gl.uniform1f(shader.at('gain'), 0.2);
      drawSquare();
      gl.viewport(0, 0, 240, 160);
      gl.enable(gl.BLEND);
      gl.depthMask(false);
      gl.uniform3f(shader.at('depths'), -0.5, -0.2, 0.5);
      gl.uniform1f(shader.at('gain'), 0.4);
      gl.drawArraysInstanced(gl.TRIANGLE_FAN, 0, 4, 3);
      gl.depthMask(true);
      gl.disable(gl.BLEND);
    };
  },

  /** Seven draws at the middle pixel, each with another fate. */
  fates2() {
    const shader = programOf(
      `${ES300}in vec2 corner; uniform vec4 place;
void main() { gl_Position = vec4(place.w * (2.0 * corner - 1.0) + place.xy, place.z, 1.0); }`,
      `${ES300}uniform vec4 paint; out vec4 color;
void main() {
  if (paint.a < 0.0) {
    discard;
  }
#ifdef ABSENT
  color = vec4(9.0);
#else
  color = paint;
#endif
}`,
    );
    shader.use();
    useSquare();
    const square = (depth, color, place = [0, 0, depth, 0.5], instances = 1) => {
      gl.uniform4fv(shader.at('place'), place);
      gl.uniform4fv(shader.at('paint'), color);
      gl.drawArraysInstanced(gl.TRIANGLE_FAN, 0, 4, instances);
    };
    return () => {
      gl.clearColor(0, 0, 0, 1);
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      gl.enable(gl.DEPTH_TEST);
      square(0, [0, 0, 0, 1], [-0.8, 0.8, 0, 0.15]);
      square(0, [1, 0, 0, 1]);
      square(0.5, [0, 1, 0, 1]);
      square(-0.2, [0, 0, 1, -1]);
      gl.enable(gl.BLEND);
      gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
      gl.depthMask(false);
      square(-0.4, [0, 0, 1, 0.5], undefined, 2);
      gl.depthMask(true);
      gl.disable(gl.BLEND);
      gl.enable(gl.STENCIL_TEST);
      gl.stencilFunc(gl.EQUAL, 1, 255);
      square(-0.6, [1, 1, 0, 1]);
      gl.disable(gl.STENCIL_TEST);
      square(0, [1, 1, 1, 1], [0.8, 0.8, 0, 0.15]);
    };
  },
};

globalThis.draw = SCENES[scene]();
globalThis.draw();
