#version 300 es
precision highp float;
out vec4 color;
#define SCALE 2
#define TWICE(x) \
    ((x) * 2.0)
#define SCALE 3        // error: the macro 'SCALE' is already defined
#defne OTHER 1         // error: did you mean 'define'?
#if QUALITY > 1        // error: write 'defined(QUALITY)'
#endif
#define SCALED defined(SCALE)
#if SCALED             // error: write it in the #if itself
#endif
#if 0.5                // error: only with integers
#endif
#error too blurry      // error: #error too blurry
#extension GL_EXT_unheard_of : require  // error: must come before any code // error: is not supported
#define GLUE(a, b) a##b
#line 500
void main() {
    float a = SCALE;   // error: write 3.0 instead of 3
    a = TWICE(
        nothing        // error: no variable named 'nothing'
    );
    a = GLUE(a, a);    // error: no '#' or '##' in macros
}
