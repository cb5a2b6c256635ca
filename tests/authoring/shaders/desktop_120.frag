#version 120
#define SHARE(a, b) (a / b + a * 0.125 + b * 0.0625)
uniform vec2 resolution;
void main() {
    vec2 filter = gl_FragCoord.xy / resolution;
    gl_FragColor = vec4(filter, max(1, 2) / 4 * SHARE(1, 2), 1);
}
