#version 430  // note: read as code for desktop OpenGL
layout(rgba8) uniform readonly image2D picture;  // error: Fragscope cannot run images that are loaded from and stored to
layout(std430) buffer Points { dvec3 all[]; };  // error: Fragscope cannot run storage buffers // error: cannot run double precision; write float and vec
layout(rgba8) uniform image2D another;
uniform atomic_uint counter;        // error: cannot run atomic counters
subroutine vec4 Shade(double x);    // error: cannot run subroutines
uniform sampler2DMS samples;        // error: cannot run multisampled textures
out vec4 color;
void main() { color = imageLoad(picture, ivec2(all[atomicCounterIncrement(counter)].xy * 2.0lf)); }
