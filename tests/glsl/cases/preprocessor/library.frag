#version 300 es
#include <sdf2d.glsl>
#include <sdf2d.glsl>
precision highp float;
out vec4 color;
void main() { color = vec4(sdCircle(gl_FragCoord.xy, 2.0)); }
