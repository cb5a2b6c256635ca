#version 300 es
precision highp float;
out vec4 color;
#include "parts/cycle.glsl"
void main() {}
