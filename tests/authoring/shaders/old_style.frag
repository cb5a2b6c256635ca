// By A. Painter, CC BY 4.0. Its names became keywords or built-ins in GLSL ES 3.00.
#extension GL_OES_standard_derivatives : enable
#ifdef GL_ES
precision mediump float;
#endif
uniform vec2 u_resolution;
uniform float u_time;
uniform sampler2D texture; // @texture checker
uniform float smooth;      // @default 0.3
varying vec2 uv;

float aspect = u_resolution.x / u_resolution.y;

float round(float x) { return floor(x + 0.25); }
vec2 pow(vec2 x, float y) { return pow(x, vec2(y)); }

void main() {
  vec3 sample = texture2D(texture, pow(uv, 1.0) * 0.25).rgb;
#ifdef GL_OES_standard_derivatives
  float slope = fwidth(uv.x) * 8.0;
#else
  float slope = 0.0;
#endif
  gl_FragColor = vec4(sample.r * smooth, round(uv.x * aspect) * 0.5, slope + 0.1 * u_time, 1.0);
}
