#version 300 es
precision highp float;
out vec4 color;
float first() {
    float a = 1.0  // error: expected ';' at the end of this statement
    float b = (a + 2.0;  // error: expected ')', not ';'
    float c = (float)1;  // error: GLSL has no casts; write float(…)
    vec2 d = {1.0, 2.0};  // error: write a constructor
    vec2 e(1.0, 2.0);  // error: expected '=' before a variable's value
    for (int i = 0, i < 3, i++) { a += 1.0; }  // error: expected ';', not '<'
    if (a > ) { a = 0.0; } else { a = 1.0; }  // error: expected a value, not ')'
    // What the broken lines declare is not reported as missing, and types are still checked.
    return a + b + c + d.x + e.x + true;
}
struct Ray { vec3 origin; }  // error: expected ';'
float second() {
    int wrong = 0.5;  // error: must be int, not float
    if (true) {
        return 1.0;
}
void main() {  // error: is a '}' missing above?
    color = vec4(first() + second());
}
}  // error: this '}' closes nothing
color = vec4(1.0);  // error: statements belong inside a function
