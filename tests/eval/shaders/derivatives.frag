#version 300 es
precision highp float;
precision highp int;
out vec4 color;

void main() {
    vec2 p = gl_FragCoord.xy;
    float area = p.x * p.y;
    vec2 slope = vec2(dFdx(area), dFdy(area));  // expect: 5.5 3.5
    float width = fwidth(-area);                // expect: 9
    float apart = 0.0;
    if (p.x > 3.0) {
        float along = dFdy(area);               // expect: 3.5
        apart = along + dFdx(area);             // hazard: divergent-derivative
    }
    if (p.y < 5.0) discard;
    float afterwards = dFdy(p.y * p.y);         // expect: 10
    color = vec4(slope, width + apart, afterwards);
}
