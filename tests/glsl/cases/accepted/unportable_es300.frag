#version 300 es
// Chromium's WebGL refuses each line that has a warning, and accepts the others.
#pragma optimize(maybe)  // warning: '(on)' or '(off)'
#pragma debug(on)
precision highp float;
layout(location = 0) out vec4 colors[2];
uniform int count;
uniform Light { float power; } lights[2];

#define PRESENT 0
#define SAME(x) x
#if !SAME(defined(PRESENT))
#error
#endif

struct One { float value; };
struct Two { One inner; };
struct Three { Two inner; };
struct Four { Three inner; };
struct Five { Four inner; };  // warning: more than four deep

void nothing();
void nothing();
void nothing() {}
void absent();
void unused() { absent(); }  // warning: never defined

void main() {
    float two__words;          // warning: '__'
    float samplerExternalOES;  // warning: this name
    float cells[2];
    int size = (cells = cells).length();
    nothing(), size++;                         // warning: ',' beside a void call
    cells[count] = lights[count].power;        // warning: outputs or uniform blocks
    colors[count] = vec4(1.0);                 // warning: outputs or uniform blocks
    colors[0][count] = lights[1].power;
}
