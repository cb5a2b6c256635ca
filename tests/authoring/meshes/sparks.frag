#pragma fragscope vertex "sparks.vert"
#pragma fragscope mesh cube
#pragma fragscope draw points
precision mediump float;
varying vec3 glow;

void main() {
    gl_FragColor = vec4(glow + vec3(gl_PointCoord, 0.0) * 0.5, 1.0);
}
