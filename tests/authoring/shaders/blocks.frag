#version 300 es
#pragma fragscope background 0.8 0.4 0.1
precision highp float;
layout(std140) uniform;
layout(std140) uniform Loose {
  vec2 shift, unused;
  layout(row_major) mat2 turn;
};
uniform Named { float gain; } named;
uniform mat4 modelMatrix;     // @default 0.125 0.25 0 0  0 1 0 0  0 0 1 0  0 0 0 1
uniform vec3 cameraPosition;  // @default 0.1 0.2 0.3
uniform vec2 resolution;
const float SHADER_NAME = 0.5;
layout(location = 0) out vec2 color;

void main() {
  vec2 uv = gl_FragCoord.xy / resolution;
  if (uv.x > 0.75) discard;
  color = uv * SHADER_NAME + turn * shift + modelMatrix[0].xy + cameraPosition.xy + named.gain;
}
