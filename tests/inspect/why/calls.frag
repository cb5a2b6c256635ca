#version 300 es
precision highp float;
out vec4 o;
float total;
void split(float x, out float whole, inout float part) {
    whole = floor(x);                        // lit
    part += fract(x);
}
void setTotal() {
    total = 2.0;                             // lit
}
float first(float a, float b) {
    return a;                                // lit
}
void main() {
    float whole;
    float part = 0.5;
    split(gl_FragCoord.x, whole, part);      // lit
    setTotal();                              // lit
    float ignored = 7.0;
    float rounded;
    modf(gl_FragCoord.y, rounded);           // lit
    o = vec4(first(whole, ignored), total, rounded, 1);  // lit
}
