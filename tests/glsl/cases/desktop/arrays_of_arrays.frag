#version 430  // note: read as code for desktop OpenGL
float grid[2][2];  // error: Fragscope cannot run arrays of arrays
float other[2][3];
void main() { grid[0][0] = other[1][1]; }
