// By D. Golfer. All that WebGL would refuse here is inside a macro.
#include <sdf2d.glsl>
#define NEARER(a, b) (a.dist < b.dist ? a : b)
#define GLOBAL(name) float name = 0.1 * iTime;
#define MINUS -
struct Hit { float dist; };
GLOBAL(shift);
#define mainImage(O, U) vec2 uv = U / iResolution.xy; \
  O = vec4(NEARER(Hit(uv.x), Hit(sdCircle(uv, 0.2))).dist, uv.y -MINUS shift, 0, 1)
