#version 120  // note: read as code for desktop OpenGL
in vec2 uv;                  // warning: 'in' or 'out' outside a function needs GLSL 1.30; it runs here
in vec2 saidOnce;
void main() {
    uint bits;               // warning: 'uint' needs GLSL 1.30
    int odd = 7 % 2;         // warning: '%' or an operator on bits needs GLSL 1.30
    vec2 p = {1, 2};         // warning: a list in braces needs GLSL 4.20
    gl_FragColor = vec4(trunc(uv), p);  // warning: this 'trunc' needs GLSL 1.30
}
