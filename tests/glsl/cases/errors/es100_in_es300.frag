#version 300 es
precision highp float;
out vec4 color;
varying vec2 uv;  // error: 'varying' is GLSL ES 1.00; in ES 3.00, write 'in'
uniform sampler2D image;
void main() {
    color = texture2D(image, uv);  // error: in ES 3.00, use texture
    gl_FragColor = color;          // error: use a variable declared as 'out vec4 color;'
}
