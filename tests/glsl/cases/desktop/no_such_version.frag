#version 333  // note: read as code for desktop OpenGL // error: GLSL has no such version
void main() { gl_FragColor = vec4(1); }
