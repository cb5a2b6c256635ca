// Strokes, joins, curves and dashes. A path is the `min` of its pieces. A curve is a quadratic
// Bézier from `a` to `c`, pulled towards `b`, and `t` runs from 0 to 1 along it.
#ifndef FRAGSCOPE_PATHS
#define FRAGSCOPE_PATHS
#include <sdf2d.glsl>

const int CAP_BUTT = 0, CAP_SQUARE = 1, CAP_ROUND = 2;
const int JOIN_ROUND = 0, JOIN_MITRE = 1, JOIN_BEVEL = 2;

// How far `p` is along a direction, and how far to its left.
//   heading: Of any length. @handle centered "H" @default 0.5 0.3
// Result: Exact.
// Degenerate: A heading of 0 counts as the x axis.
// Formula: Two dot products.
// @example alongAndAcross(p, heading).x
vec2 alongAndAcross(vec2 p, vec2 heading) {
  float size = length(heading);
  return size > 0.0 ? vec2(dot(p, heading), dot(p, vec2(-heading.y, heading.x))) / size : p;
}

// A thick segment with a cap on each end.
//   a: One end. @handle centered "A" @default -0.5 -0.3
//   b: The other end. @handle centered "B" @default 0.5 0.3
//   halfWidth: Half the thickness. @range 0 0.5 @default 0.2
//   cap: `CAP_BUTT`, `CAP_SQUARE` or `CAP_ROUND`. @choices Butt Square Round
// Result: Exact.
// Degenerate: When `a` is `b`, an upright segment, a square or a circle.
// Formula: A box or a capsule.
float sdStroke(vec2 p, vec2 a, vec2 b, float halfWidth, int cap) {
  if (cap == CAP_ROUND) return sdCapsule(p, a, b, halfWidth);
  float reach = 0.5 * distance(a, b) + (cap == CAP_SQUARE ? halfWidth : 0.0);
  return sdBox(alongAndAcross(p - 0.5 * (a + b), b - a), vec2(reach, halfWidth));
}

// What joins the butt strokes AB and BC. It is a disc about `b`, which hides their seam, with its
// outer side pointed or cut off.
//   a: The point before. @handle centered "A" @default -0.6 -0.6
//   b: The corner. @handle centered "B" @default 0 0.3
//   c: The point after. @handle centered "C" @default 0.6 -0.6
//   halfWidth: Half the thickness. @range 0 0.5 @default 0.25
//   join: `JOIN_ROUND`, `JOIN_MITRE` or `JOIN_BEVEL`. @choices Round Mitre Bevel @default 1
//   limit: A mitre that would reach more half-widths from `b` is bevelled. @range 1 10 @default 4
// Result: Exact. It shows past the far end of a stroke shorter than `halfWidth`.
// Degenerate: Round when `b` is `a` or `c`.
// Formula: SVG's joins and its mitre limit.
float sdJoin(vec2 p, vec2 a, vec2 b, vec2 c, float halfWidth, int join, float limit) {
  float toRim = distance(p, b) - halfWidth;
  if (join == JOIN_ROUND || distance(a, b) * distance(b, c) == 0.0) return toRim;
  vec2 before = normalize(b - a);
  vec2 after = normalize(c - b);
  // The cosine and sine of half the turn. With x out of the corner, a stroke's side ends this way.
  vec2 side = 0.5 * vec2(length(before + after), length(before - after));
  vec2 folded = alongAndAcross(p - b, before - after);
  folded.y = abs(folded.y);
  bool pointed = join == JOIN_MITRE && side.x * limit >= 1.0;
  vec2 tip = vec2(pointed ? halfWidth / side.x : halfWidth * side.x, 0.0);
  float edge = sdSegment(folded, tip, halfWidth * side);
  if (sideOfLine(folded, vec2(0.0), side) >= 0.0) return max(toRim, -edge);
  return sideOfLine(folded, tip, halfWidth * side) > 0.0 ? -edge : edge;
}

// A point of a curve.
//   t: 0 at `a` and 1 at `c`. @range 0 1 @default 0.3
//   a: The start. @handle centered "A" @default -0.7 -0.5
//   b: The control point. @handle centered "B" @default -0.2 0.9
//   c: The end. @handle centered "C" @default 0.7 -0.3
// Result: Exact.
// Degenerate: Past 0 and 1 the parabola goes on.
// Formula: Paul de Casteljau.
// @example min(distance(p, bezierPoint(t, a, b, c)) - 0.1, sdBezier(p, a, b, c))
vec2 bezierPoint(float t, vec2 a, vec2 b, vec2 c) {
  return mix(mix(a, b, t), mix(b, c, t), t);
}

// The `t` of a curve's nearest point.
//   a: The start. @handle centered "A" @default -0.7 -0.5
//   b: The control point. @handle centered "B" @default -0.2 0.9
//   c: The end. @handle centered "C" @default 0.7 -0.3
// Result: From 0 to 1. It jumps where two parts of the curve are equally near.
// Degenerate: Points may be in a row, or the same.
// Formula: Newton's method, as the cubic's closed form fails on a straight curve.
// @example bezierNearest(p, a, b, c) - 0.5
float bezierNearest(vec2 p, vec2 a, vec2 b, vec2 c) {
  vec2 start = b - a;
  vec2 bend = c - b - start;
  // The cubic dot(point - p, heading), lowest power first. It is 0 at a right angle.
  vec4 k = vec4(dot(a - p, start), 2.0 * dot(start, start) + dot(a - p, bend),
                3.0 * dot(start, bend), dot(bend, bend));
  // It curves one way on each side of the apex, so a search from each end cannot overshoot.
  float apex = clamp(-dot(start, bend) / max(k.w, 1e-20), 0.0, 1.0);
  vec2 t = vec2(0.0, 1.0);
  for (int i = 0; i < 12; i++) {
    vec2 value = k.x + t * (k.y + t * (k.z + t * k.w));
    vec2 slope = k.y + t * (2.0 * k.z + 3.0 * t * k.w);
    t = clamp(t - value / max(slope, 1e-20), vec2(t.x, apex), vec2(apex, t.y));
  }
  float first = distance(p, bezierPoint(t.x, a, b, c));
  return first < distance(p, bezierPoint(t.y, a, b, c)) ? t.x : t.y;
}

// A curve. It has no inside: subtract a half-width for a stroke with round caps.
//   a: The start. @handle centered "A" @default -0.7 -0.5
//   b: The control point. @handle centered "B" @default -0.2 0.9
//   c: The end. @handle centered "C" @default 0.7 -0.3
// Result: Exact, to a ten-thousandth of the curve's size.
// Degenerate: Points in a row give a segment or a point.
// Formula: The distance to the nearest point.
float sdBezier(vec2 p, vec2 a, vec2 b, vec2 c) {
  return distance(p, bezierPoint(bezierNearest(p, a, b, c), a, b, c));
}

// The arc length of a curve, from `a` to `t`.
//   a: The start. @handle centered "A" @default -0.7 -0.5
//   b: The control point. @handle centered "B" @default -0.2 0.9
//   c: The end. @handle centered "C" @default 0.7 -0.3
// Result: Exact.
// Degenerate: Points may be in a row, or the same.
// Formula: The integral of the speed, by Simpson's rule where that hardly changes.
// @example bezierLength(bezierNearest(p, a, b, c), a, b, c) - 1.0
float bezierLength(float t, vec2 a, vec2 b, vec2 c) {
  vec2 start = b - a;
  vec2 bend = c - b - start;
  if (length(t * bend) <= 0.1 * length(start)) {
    float ends = length(start) + length(start + t * bend);
    return t * (ends + 4.0 * length(start + 0.5 * t * bend)) / 3.0;
  }
  // Half the velocity, at 0 and at `t`: `x` of it along the bend, and a steady `y` across.
  vec2 first = alongAndAcross(start, bend);
  vec2 x = first.x + vec2(0.0, t * length(bend));
  float y = max(abs(first.y), 1e-10);
  vec2 speed = sqrt(x * x + y * y);
  vec2 integral = x * speed + y * y * sign(x) * log((abs(x) + speed) / y);
  return (integral.y - integral.x) / length(bend);
}

// Dashes with round caps, for a point that is `across` from a path and an arc length `along` it.
//   dash: A dash's length without its caps. The first starts at 0. @range 0 1 @default 0.2
//   gap: From one dash to the next, without their caps. @range 0 1 @default 0.25
//   halfWidth: Half the thickness. @range 0 0.2 @default 0.06
// Result: Exact outside a straight path's dashes. A bend stretches the caps on its outer side.
// Degenerate: A dash of 0 gives dots, and a gap of 0 a solid stroke.
// Formula: One capsule, repeated.
float sdDashes(float along, float across, float dash, float gap, float halfWidth) {
  float period = max(dash + gap, 1e-10);
  float past = abs(mod(along + 0.5 * gap, period) - 0.5 * period) - 0.5 * dash;
  return length(vec2(gap > 0.0 ? max(past, 0.0) : 0.0, across)) - halfWidth;
}

// The middle one of three distances, as a three-channel distance texture holds them.
// Result: A bound on the shape that is inside at least two of the three.
// Degenerate: Two equal values are the result.
// Formula: Viktor Chlumský's use of the median.
// @example median(vec3(p.x - 0.2, p.y - 0.2, length(p) - 0.7))
float median(vec3 three) {
  return max(min(three.r, three.g), min(max(three.r, three.g), three.b));
}

#endif
