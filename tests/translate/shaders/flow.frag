// Loops and switches in forms that WGSL lacks.
int pick(int n) {
  int sum = 0;
  switch (n) {
    case 0: sum = 1;
    case 1: case 2: int shared = n * 2; sum += shared; if (n == 2) break;
    default: sum += 10; break;
    case 5: shared = 7; return shared;
  }
  switch (n) { case 3: sum++; }
  return sum;
}

float search(float x) {
  for (;;) { if ((x *= 1.5) > 20.0) return x; }
}

float unfinished(float x) { if (x > 3.0) return 1.0; }

void mainImage(out vec4 color, in vec2 pixel) {
  float sum = 0.0, i;
  for (i = 0.0; i++ < pixel.x; sum += i, sum *= 0.9) {
    if (i == 2.0) continue;
    float sum = 100.0;
    color.x += sum;
  }
  for (int a = 0, b = 5; a < b; a++, b--) sum += float(a * b);
  int turns = 0;
  do { if (++turns == 2) continue; sum += 1.0; } while (turns < int(pixel.y));
  while (bool goes = turns-- > 0) sum += float(goes);
  if (pixel.x < 2.0) sum += 1.0;
  else if ((sum += 2.0) > 30.0) sum -= 5.0;
  else if (pixel.y > 2.0) sum = -sum;
  else sum *= 2.0;
  color.yz = vec2(sum, float(pick(int(pixel.x))) + search(pixel.y) + unfinished(pixel.x));
}
