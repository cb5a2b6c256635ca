#version 300 es
precision highp float;
out vec4 color;
void main() {}  // warning: the shader never sets a colour
