#version 300 es
#pragma fragscope vertex "insides.vert"
#pragma fragscope mesh cube
#pragma fragscope instances 3
#pragma fragscope cull front
precision highp float;
in vec3 paint;
flat in int copy;
out vec4 color;

void main() {
    color = vec4(paint * (gl_FrontFacing ? 0.2 : 1.0) + 0.1 * float(copy), 1.0);
}
