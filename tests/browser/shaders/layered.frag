#version 300 es
precision highp float;
uniform samplerCube sky;               // @texture hall-blurred linear srgb
uniform highp sampler3D fog;           // @texture noise-3d linear mirror clamp-w
uniform highp sampler2DArray sheets;   // @texture sprites linear half
uniform highp isampler2D numbers;      // @texture noise-small
uniform highp usampler2D thresholds;   // @texture bayer
out vec4 color;

void main() {
    vec2 uv = gl_FragCoord.xy / 32.0;
    color.r = texture(sky, vec3(uv - 0.7, 0.3)).r + 0.3 * texture(sheets, vec3(uv, 2)).g;
    color.g = texture(fog, vec3(0.1 * uv - 0.1, uv.x)).g;
    color.b = float(texture(numbers, uv + 0.003).b + int(texture(thresholds, uv).r) + 128) / 512.0;
    color.a = 1.0;
}
