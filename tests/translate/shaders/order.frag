// Expressions that change variables, whose order WGSL's statements must keep.
float seed = 0.25;
int calls;

float next() { calls++; return seed = fract(seed * 7.0 + 0.3); }
float twice(inout float x) { return x *= 2.0; }

void mainImage(out vec4 O, vec2 U) {
  float a = U.x, b = U.y, list[3];
  int i = 0;
  O.x = a * (a += 1.0) + (b++ - b) + (a, b -= 2.0, a);
  O.y = seed + next() + next() * (seed = 0.5) - next();
  list[i++] = next();
  list[i++] += twice(a) + a;
  list[i] = list[--i] = float(i);
  O.z = list[0] + 2.0 * list[1] + 3.0 * list[2];
  vec3 v = vec3(next(), a++, twice(a));
  bool cut = U.x > 3.0 && (b += 1.0) > 2.0 || next() > 0.5;
  U.x > 2.0 ? a++ : b--;
  cut && (v.x += 1.0) > 0.0;
  seed += next();
  O.w = dot(v, vec3(1, 2, 3)) + (cut ? twice(b) : U.y > 1.0 ? next() : b) + b + seed;
  O.xyz += O.w + float(calls);
}
