#version 300 es
precision highp float;
out vec4 o;
void clip(float d) {
    if (d > 0.0) {                           // lit
        discard;                             // lit
    }
}
void main() {
    float d = gl_FragCoord.x - 1.0;          // lit
    o = vec4(1);
    clip(d);                                 // lit
}
