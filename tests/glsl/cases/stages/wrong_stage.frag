#version 300 es
precision highp float;
out vec4 color;
#pragma fragscope vertex "wrong_stage.vert"
in int corner;    // error: write 'flat' first
out vec4 second;  // error: each needs a 'layout(location = N)'
void main() { color = gl_Position; }  // error: 'gl_Position' does not exist in a fragment shader
