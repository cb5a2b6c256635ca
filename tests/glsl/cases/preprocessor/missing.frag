#version 300 es
precision highp float;
out vec4 color;
#include "absent.glsl"  // error: cannot find the file
#include <absent.glsl>  // error: the library has no 'absent.glsl'
void main() { color = fromTheAbsentFile(); }
