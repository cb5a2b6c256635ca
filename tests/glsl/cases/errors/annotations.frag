#version 300 es
precision highp float;
out vec4 color;
uniform float a;  // @rnage 0 1  // warning: there is no annotation '@rnage'; did you mean '@range'?
uniform float b;  // @range 1 0  // warning: LOW below HIGH
uniform float c;  // @color      // warning: on a vec3 or a vec4
uniform vec3 d;   // @default 1 2  // warning: one value of the right kind for each scalar
uniform int e;    // @default 0.5  // warning: ignoring this @default on the int 'e'
uniform vec2 f;   // @handle       // warning: pixel, uv, clip, centered or view
uniform vec2 g;   // @handle view  // warning: needs a uniform with @view
uniform bool h;   // @keys A B     // warning: one for a bool
uniform float i;  // @range 0 1 @animate speed  // warning: there is no uniform float 'speed'
uniform float k;  // @toggle       // warning: on whole numbers
// By @someone, someone@example.org.
uniform float j;
#pragma fragscope sise 4 4  // warning: did you mean 'size'?
void main() { color = vec4(1.0); }
