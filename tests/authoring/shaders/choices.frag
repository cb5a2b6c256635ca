// By C. Chooser. WebGL has no `?:` for structs or arrays, no `;` by itself and no `__`.
#define NUM_POINT_LIGHTS 2
uniform float iTime;
struct Hit { float dist; int MAX_NUM_DIR_LIGHTS; };
const Hit FAR = NUM_POINT_LIGHTS > 1 ? Hit(0.9, 1) : Hit(0.0, 0);
Hit first = iTime > 1.0 ? Hit(0.25, 2) : FAR;
float call__count = 0.0;
;
/*
#include <nothing>
*/
Hit counted(float dist) { call__count += 1.0; return Hit(dist, 3); }

// The nearer of two.
Hit nearer(Hit a, Hit b) { return a.dist < b.dist ? a : b; };

void mainImage(out vec4 color, in vec2 pixel) {
  vec2 uv = pixel / iResolution.xy;
  Hit hit = uv.x < 0.3 ? counted(uv.y) : uv.x < 0.6 ? first : nearer(counted(uv.x), FAR);
  float pair[2] = (uv.y < 0.5) ? float[2](0.1, 0.2) : float[2](0.7, uv.x);
  color.r = hit.dist;
  color.g = 0.4 * call__count + 0.1 * float(hit.MAX_NUM_DIR_LIGHTS);
  color.b = pair[1] * float(NUM_POINT_LIGHTS) / 4.0 + float(iFrame) / 200.0;
}
