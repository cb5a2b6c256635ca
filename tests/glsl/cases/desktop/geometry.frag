#version 330  // note: read as code for desktop OpenGL
layout(triangles) in;
layout(points, max_vertices = 1) out;
void main() {
    gl_Position = gl_in[0].gl_Position;  // error: Fragscope cannot run a geometry shader
    EmitVertex();
}
