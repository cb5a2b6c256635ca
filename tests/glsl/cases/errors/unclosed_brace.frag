#version 300 es
precision highp float;
out vec4 color;
void main() {  // error: this '{' is never closed
    color = vec4(1.0);
