#version 330 core  // error: this version is desktop GLSL, and WebGL2 runs GLSL ES; write '#version 300 es'
out vec4 color;    // warning: write 'precision highp float;'
void main() {
    double x = 1.0;  // error: in GLSL ES, write float
    color = vec4(x);
}
