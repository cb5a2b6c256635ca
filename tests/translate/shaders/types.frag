// Constructors, matrices, comparisons and built-ins that WGSL spells otherwise.
struct Hit { float dist; bool found; vec2 uv[2]; };
uniform bool lit;     // @default true
uniform bvec2 sides;  // @default true false
uniform float weights[3]; // @default 1 2 3

float size(float x) { return abs(x); }
float size(vec2 v) { return length(v); }
float size(vec2 v, float w) { return w * size(v); }

void mainImage(out vec4 color, in vec2 pixel) {
  mat3 m = mat3(pixel.x) + mat3(mat2(pixel, pixel.yx * 2.0)) - 1.0;
  m = -m / 3.0 + matrixCompMult(m, m) / (m + 20.0);
  m++;
  mat2x3 o = outerProduct(m[0], pixel);
  vec4 flat4 = vec4(mat2(m)) + vec4(ivec2(pixel), lit, uint(pixel.y));
  Hit a = Hit(pixel.x, lit, vec2[](pixel, pixel)), b = a;
  b.uv[1].x = 2.5;
  Hit near = pixel.x > 3.0 ? a : b;
  float whole, part = modf(pixel.x * 0.7, whole);
  vec3 mixed = mix(m[1], inverse(m + mat3(3))[2], lessThan(o[0], vec3(2)));
  float tests = float(a == b) + float(m != m * 2.0) + float(pixel == vec2(2.5) ^^ any(not(sides)));
  color.rgb = mixed + flat4.xzw + vec3(near.uv[1], tests) + step(2.0, o[1]) + whole * part;
  color.r += size(pixel) + size(-pixel.x) + size(pixel, weights[int(pixel.x) % 3]) + atan(pixel.y, 2.0);
  color.g += dot(pixel.x, 2.0) + normalize(-pixel.y) + dFdy(pixel.y * pixel.x) + inversesqrt(pixel.x);
  color.b += unpackHalf2x16(packHalf2x16(pixel)).y + uintBitsToFloat(floatBitsToUint(pixel.x) ^ 1u);
}
