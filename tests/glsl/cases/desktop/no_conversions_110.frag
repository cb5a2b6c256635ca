#version 110  // note: read as code for desktop OpenGL
void main() { gl_FragColor.r = 1; }  // error: write 1.0 instead of 1
