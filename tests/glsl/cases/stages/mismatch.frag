#version 300 es
precision highp float;
out vec4 color;
#pragma fragscope vertex "mismatch.vert"
in vec3 uv;          // error: 'uv' is vec3 here, but vec2 in the vertex shader
in float absent;     // error: the vertex shader has no output named 'absent'
in float unused;
flat in float side;  // error: 'side' is flat float here, but float in the vertex shader
uniform int size;    // error: 'size' is int here, but float in the vertex shader
void main() { color = vec4(uv, absent); }
