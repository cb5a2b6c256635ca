#version 330  // note: read as code for desktop OpenGL
layout(locaton = 0) out vec4 color;  // error: no layout 'locaton'; did you mean 'location'?
in Block { vec3 normal; } from;
in int id;                           // error: integers cannot be interpolated
uniform float given;
uniform float late = given;          // error: a uniform's first value must be a constant
float pick(float a, int b) { return a; }
float pick(int a, float b) { return b; }
void fill(out float x) { x = 1; }
void main() {
    int whole = 1.0;          // error: must be int, not float
    uint count = 1;           // error: must be uint, not int
    float truth = true;       // error: must be float, not bool
    vec3 three = 1;           // error: must be vec3, not int
    float[2] two = int[](1, 2);  // error: must be float[2], not int[2]
    whole += 0.5;             // error: '+=' gives a float, which a int cannot hold
    truth = whole % 2.0;      // error: for floats, write mod(x, y)
    truth = pick(1, 2);       // error: more than one 'pick' fits
    fill(whole);              // error: argument 1 of fill(float) must be float, not int
    three = mix(1, three, 0); // error: argument
    three = from.normol;      // error: the block 'from' has no member 'normol'; did you mean 'from.normal'?
    three = gl_Normal;        // error: 'gl_Normal' does not exist in a fragment shader
    float filter;             // error: 'filter' is a reserved word
    truth = lerp(0, 1, 0.5);  // error: in GLSL, write mix
}
