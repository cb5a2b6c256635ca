precision highp float;
in vec2 uv;  // error: 'in' outside a function needs GLSL ES 3.00; write '#version 300 es' on the first line
layout(location = 0)  // error: 'layout' needs GLSL ES 3.00
out vec4 color;       // error: #version 300 es
uniform sampler2D image;
void main() {
    color = texture(image, uv);  // error: 'texture' needs GLSL ES 3.00
    uint bits;                   // error: 'uint' needs GLSL ES 3.00
    int n = 7 % 2;               // error: '%' on int needs GLSL ES 3.00
    float x = 1.0f;              // error: the suffix of '1.0f' needs GLSL ES 3.00
    x = float[](1.0, 2.0)[0];    // error: an array constructor needs GLSL ES 3.00
    switch (n) { case 1: break; }  // error: 'switch' needs GLSL ES 3.00
}
