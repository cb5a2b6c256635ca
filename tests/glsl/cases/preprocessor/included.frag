#version 300 es
precision highp float;
out vec4 color;
#include "parts/broken.glsl"
void main() { color = vec4(broken(), 1); }  // error: vec4 needs 4 components
