// In GLSL ES 1.00 the pixel's place and its colour are mediump too.
precision mediump float;

void main() {
    highp float corner = gl_FragCoord.x + 2048.0; // half: 2052
    highp float odd = 2049.0;
    gl_FragColor = vec4(odd);                     // half: 2048 2048 2048 2048
}
