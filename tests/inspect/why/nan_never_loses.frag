#version 300 es
precision highp float;
out vec4 o;
void main() {
    float bad = sqrt(1.0 - gl_FragCoord.x);  // lit
    float worse = log(-gl_FragCoord.x);      // lit
    o = vec4(mix(0.5, bad, 0.0), max(0.0, worse), 0, 1);  // lit
}
