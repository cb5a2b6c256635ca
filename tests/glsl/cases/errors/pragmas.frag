#version 300 es
precision highp float;
out vec4 color;
#pragma fragscope size 8193 4         // error: the limit of 8192 pixels
#pragma fragscope size 4              // error: a width and a height
#pragma fragscope background 255 0 0  // error: from 0 to 1
#pragma fragscope vertex quad.vert    // error: in "quotes"
#pragma fragscope channel 4 noise     // error: a number from 0 to 3
void main() { color = vec4(1.0); }
