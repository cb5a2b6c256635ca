// Shapes from shapes. Some of these combine distances: `a`, `b`, `base`, `cutter` and `dist` are
// signed distances at one point. The others move the point `p` before a shape is asked about it.
// A bound has the right sign and never overstates the distance, but may fall short of it.
#ifndef FRAGSCOPE_OPS
#define FRAGSCOPE_OPS

// What is in either shape.
// Result: Exact outside, and a bound inside.
// Degenerate: None.
// Formula: Antonio Ricci.
float opUnion(float a, float b) {
  return min(a, b);
}

// What is in both shapes.
// Result: Exact inside, and a bound outside.
// Degenerate: Shapes that do not meet leave nothing.
// Formula: Antonio Ricci.
float opIntersect(float a, float b) {
  return max(a, b);
}

// What is in `base` and not in `cutter`.
// Result: Exact inside, and a bound outside.
// Degenerate: A cutter that covers the base leaves nothing.
// Formula: Antonio Ricci.
// @example opSubtract(a, b)
float opSubtract(float base, float cutter) {
  return max(base, -cutter);
}

// A union with the creases filled in.
//   k: The shapes blend where their distances differ by less than this. @range 0 1 @default 0.3
// Result: A bound, at most `k / 4` below the plain union.
// Degenerate: A `k` of 0 or less gives the plain union.
// Formula: Inigo Quilez's quadratic smooth minimum.
float opSmoothUnion(float a, float b, float k) {
  float overlap = max(k - abs(a - b), 0.0);
  float fillet = 0.25 * overlap * overlap / max(k, 1e-20);
  return min(a, b) - fillet;
}

// An intersection with the corners worn down.
//   k: As in `opSmoothUnion`. @range 0 1 @default 0.3
// Result: A bound.
// Degenerate: A `k` of 0 or less gives the plain intersection.
// Formula: Inigo Quilez.
float opSmoothIntersect(float a, float b, float k) {
  return -opSmoothUnion(-a, -b, k);
}

// A subtraction with the cut's edges worn down.
//   k: As in `opSmoothUnion`. @range 0 1 @default 0.3
// Result: A bound.
// Degenerate: A `k` of 0 or less gives the plain subtraction.
// Formula: Inigo Quilez.
// @example opSmoothSubtract(a, b, k)
float opSmoothSubtract(float base, float cutter, float k) {
  return opSmoothIntersect(base, -cutter, k);
}

// One shape on its way to becoming another.
//   amount: 0 for `a` and 1 for `b`. @range 0 1 @default 0.5
// Result: A bound.
// Degenerate: The amount stops at 0 and 1. Shapes that do not overlap vanish on the way.
// Formula: Linear interpolation.
float opMorph(float a, float b, float amount) {
  return mix(a, b, clamp(amount, 0.0, 1.0));
}

// Grows a shape on every side, which rounds its corners.
//   radius: How much it grows. @range -0.3 0.5 @default 0.2
// Result: Exact outside. Inside, exact for a convex shape and otherwise a bound.
// Degenerate: A negative radius shrinks the shape, and gives a bound outside.
// Formula: Inigo Quilez.
// @example opRound(a, radius)
float opRound(float dist, float radius) {
  return dist - radius;
}

// A band along a shape's outline.
//   halfWidth: How far the band reaches to each side. @range 0 0.3 @default 0.1
// Result: Exact outside, and a bound inside.
// Degenerate: A half-width of 0 gives the bare outline.
// Formula: Inigo Quilez.
// @example opOutline(a, halfWidth)
float opOutline(float dist, float halfWidth) {
  return abs(dist) - halfWidth;
}

// Pushes a surface outwards by `height`, which varies from place to place.
//   slope: The steepest that `height` ever gets. @range 0 3 @default 0.9
// Result: A bound, if `slope` is not understated.
// Degenerate: A slope of 0 gives the plain difference, which can overstate the distance.
// Formula: John C. Hart's Lipschitz bound.
// @example opDisplace(a, 0.06 * sin(15.0 * p.x) * sin(15.0 * p.y), slope)
float opDisplace(float dist, float height, float slope) {
  return (dist - height) / (1.0 + abs(slope));
}

// Turns a shape anticlockwise about the origin, by turning the point the other way.
//   angle: In radians. @range -3.14 3.14 @default 0.5
// Result: A point. Distances stay exact.
// Degenerate: None.
// Formula: Trigonometry.
// @example sdBox(opRotate(p, angle), vec2(0.7, 0.3))
vec2 opRotate(vec2 p, float angle) {
  // Some drivers' sines are rough enough to change the shape's size.
  vec2 xAxis = normalize(vec2(cos(angle), sin(angle)));
  return vec2(dot(p, xAxis), p.y * xAxis.x - p.x * xAxis.y);
}

// Reflects a shape in a line through the origin.
//   normal: Points to the side that is kept, with any length. @handle centered "N" @default 0.8 0.3
// Result: A point. Distances stay exact unless the shape crosses the mirror.
// Degenerate: A normal of 0 reflects nothing.
// Formula: A reflection.
// @example sdStar(opMirror(p, normal) - vec2(0.55, 0.1), 0.4, 0.2, 5)
vec2 opMirror(vec2 p, vec2 normal) {
  float behind = min(dot(p, normal), 0.0) / max(dot(normal, normal), 1e-20);
  return p - 2.0 * behind * normal;
}

// Repeats a shape on an endless grid, with one copy left at the origin.
//   period: From one copy to the next. @range 0 1.5 @default 0.7 0.7
// Result: A point. Distances stay exact for a shape that fits its cell and is symmetric in x and y.
// Degenerate: An axis with a period of 0 does not repeat.
// Formula: Inigo Quilez.
// @example sdCircle(opRepeat(p, period), 0.2)
vec2 opRepeat(vec2 p, vec2 period) {
  vec2 cell = floor(p / max(period, 1e-20) + 0.5);
  return p - cell * period;
}

// The same in space.
//   period: From one copy to the next. @range 0 1.5 @default 0.7 0.7 0.7
// Result: A point, as for the flat version.
// Degenerate: An axis with a period of 0 does not repeat.
// Formula: Inigo Quilez.
// @example length(opRepeat(vec3(p, 0.1), period)) - 0.25
vec3 opRepeat(vec3 p, vec3 period) {
  vec3 cell = floor(p / max(period, 1e-20) + 0.5);
  return p - cell * period;
}

// Repeats a shape around the origin. The copy that is kept is the one straight up.
//   count: How many copies. @range 1 12 1 @default 7
// Result: A point. Distances stay exact for a shape that fits its wedge and is symmetric in x.
// Degenerate: A count below 1 counts as 1.
// Formula: Polar coordinates.
// @example sdBox(opPolarRepeat(p, count) - vec2(0.0, 0.65), vec2(0.1, 0.2))
vec2 opPolarRepeat(vec2 p, int count) {
  float copies = max(float(count), 1.0);
  float wedge = 6.28318531 / copies;
  float bearing = p == vec2(0.0) ? 0.0 : atan(p.x, p.y);
  float copy = floor(bearing / wedge + 0.5);
  return opRotate(p, -copy * wedge);
}

#endif
