#version 300 es
precision highp float;
precision highp int;
out vec4 color;

float sometimes(float x) {
    if (x > 10.0) return x;
}

void main() {
    vec2 p = gl_FragCoord.xy;
    float zero = p.x - 3.5;
    float root = sqrt(zero - 0.25);                // hazard: nan
    float spread = root * 2.0;
    float huge = 1.0 / zero;                       // hazard: inf
    float lost = huge - huge;                      // hazard: nan
    float unlit = pow(zero, zero);                 // hazard: negative-power
    float lit = unlit;                             // expect: 1
    float power = pow(-p.x, p.y);                  // hazard: negative-power
    vec2 direction = normalize(vec2(zero));        // hazard: zero-normalize
    float angle = atan(zero, zero);                // hazard: zero-angle
    float held = clamp(p.x, 2.0, zero);            // hazard: reversed-clamp
    float edge = smoothstep(zero, 0.0, 1.0);       // hazard: equal-edges
    float falling = smoothstep(1.0, zero, 0.25);   // hazard: reversed-edges; expect: 0.84375
    int quotient = 1 / int(zero);                  // hazard: integer-division
    int shifted = 1 << int(p.y * 10.0);            // hazard: shift-range
    uint wrapped = uint(-p.x);                     // hazard: conversion-range
    float last = p[int(p.y)];                      // hazard: index-range; expect: 5.5
    p[-int(p.y)] = 1.0;                            // hazard: index-range; expect: 1 5.5
    vec2 partly;
    partly.x = 1.0;
    float written = partly.x;
    vec2 whole = partly;                           // hazard: uninitialized-read; expect: 1 0
    float nothing = sometimes(p.y);                // hazard: missing-return; expect: 0
    color = vec4(spread, lost, power, direction.x + angle + held + edge + falling + nothing);
}
