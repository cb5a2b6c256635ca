#version 150  // note: read as code for desktop OpenGL
out vec4 unused;
out vec4 albedo;  // note: no output has location 0, so 'albedo' is taken for the colour
out vec3 normal;
void main() { normal = vec3(0); albedo = vec4(1); }
