attribute vec3 position;
attribute vec4 missing;
attribute float size; // @default 5
varying vec3 glow;

void main() {
    glow = (0.25 + 0.2 * position) * missing.w;
    gl_Position = vec4(0.61 * position.xy + 0.23 * position.z, 0.0, 1.0);
    gl_PointSize = size;
}
