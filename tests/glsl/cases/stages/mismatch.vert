#version 300 es
in vec2 position;
out vec2 uv;
out float side;
uniform float size;
void main() { gl_Position = vec4(gl_VertexID & 1, gl_VertexID >> 1, 0, 1); }
