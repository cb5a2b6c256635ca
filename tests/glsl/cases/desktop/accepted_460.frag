#version 460 core  // note: read as code for desktop OpenGL
#extension GL_ARB_separate_shader_objects : enable
#extension GL_GOOGLE_include_directive : require
#if defined(GL_ES) || __VERSION__ != 460 || !GL_core_profile || NEVER_DEFINED
#error wrong macros
#endif
#define SLOT 2
#define NAMED(a, b) a##b ## 1
#define ONE(a) a ## f
layout(early_fragment_tests) in;
in vec4 gl_FragCoord;
layout(location = SLOT + 1) in flat int id;
centroid noperspective in vec2 uv;  // note: one is fitted to the mesh
sample in Block { vec3 normal; flat uint cell; } from;
in Other { float depth; };
layout(std140, binding = 1) uniform Lights { layout(offset = 0) vec4 where; } lights;
layout(shared) uniform Many { float weight; } many[2];
layout(location = 4) uniform float gain = 2;
uniform sampler2D images[2];
layout(location = 0) out precise vec4 color;
float early = gain * 2;
float sin(int degrees) { return degrees; }
float step(float a, float b) { return a - b; }
void main() {
    float NAMED(my, Value) = ONE(1.0);
    const float computed = uv.x + myValue1;
    mediump float a__b = lights.where.length() + many[1].weight + depth + early;
    color = vec4(from.normal * sin(id), step(1, 2)) * computed.x * a__b + from.cell;
}
