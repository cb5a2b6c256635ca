#version 430  // note: read as code for desktop OpenGL
layout(local_size_x = 8) in;  // error: Fragscope cannot run a compute shader; it runs vertex and fragment shaders
layout(rgba8) uniform image2D picture;
void main() { imageStore(picture, ivec2(gl_GlobalInvocationID.xy), vec4(1)); }
