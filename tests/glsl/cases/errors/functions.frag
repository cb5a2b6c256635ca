#version 300 es
precision highp float;
out vec4 color;
float missing(float x);
float odd(int n);
float even(int n) { return odd(n - 1); }
float odd(int n) { return even(n - 1); }  // error: makes 'even' recursive
float silent() {}                         // error: has no 'return'
float cross(vec2 a, vec2 b) { return 0.0; }  // error: 'cross' is a built-in function
float even(int n) { return 0.0; }         // error: already defined with these parameters
void main() {
    color = vec4(even(2));
    color.x = missing(1.0);  // error: 'missing' is declared but never defined
    return color;            // error: this 'return' cannot have a value
    break;                   // error: 'break' must be inside a loop or a switch
}
