// Stores to several components, which WGSL lacks.
void turn(inout vec2 p, float angle) { p *= mat2(cos(angle + vec4(0, 11, 33, 0))); }
void split(vec3 v, out float sum, out vec2 rest) { sum = v.x + v.y; if (v.z > 4.0) rest = v.yz; }
float swap(inout float a, inout float b) { float t = a; a = b; b = t + 1.0; return a - b; }

void mainImage(out vec4 color, in vec2 pixel) {
  vec4 v = vec4(pixel, pixel.yx + 1.0);
  v.xy = v.yx;
  v.zx += pixel;
  v.wzyx.xy *= 0.5;
  v.gb++;
  v.xz[int(pixel.x) & 1] = 3.0;
  turn(v.xw, pixel.x);
  split(v.xyz, v.w, v.zy);
  float same = pixel.y;
  color = v + swap(same, same) + swap(v.x, v.y) + same;
  color.rgb = (color.bgr = color.rgb * 2.0) + v.xyz;
}
