#version 300 es
// A box, lit by its vertex shader.
#pragma fragscope vertex "spaces.vert"
#pragma fragscope mesh cube
precision highp float;

in float light;
out vec4 fragColor;

void main() {
  fragColor = vec4(light * vec3(0.98, 0.8, 0.55), 1.0);
}
