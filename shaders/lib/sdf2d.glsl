// Signed distances to flat shapes: negative inside, zero on the outline, positive outside.
// `p` is the point that asks. Sizes are zero or more, and angles are in radians.
#ifndef FRAGSCOPE_SDF2D
#define FRAGSCOPE_SDF2D

// Which side of the line from `a` to `b` a point is on: positive to the left.
//   a: The line's start. @handle centered "A" @default -0.5 -0.3
//   b: A second point on it. @handle centered "B" @default 0.3 0.3
// Result: Not a distance, but the distance times the length of AB.
// Degenerate: 0 when `a` is `b`.
// Formula: The cross product.
float sideOfLine(vec2 p, vec2 a, vec2 b) {
  return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

// A point's bearing, clockwise from straight up.
// Result: Not a distance, but an angle from -pi to pi.
// Degenerate: 0 at the origin, where `atan` is undefined.
// Formula: Trigonometry.
float angleFromUp(vec2 p) {
  return p == vec2(0.0) ? 0.0 : atan(p.x, p.y);
}

// A circle about the origin.
//   radius: From the centre to the rim. @range 0 1 @default 0.6
// Result: Exact.
// Degenerate: A radius of 0 gives a point.
// Formula: Pythagoras.
float sdCircle(vec2 p, float radius) {
  return length(p) - radius;
}

// A rectangle about the origin.
//   halfSize: From the centre to the top right corner. @range 0 1 @default 0.7 0.4
// Result: Exact.
// Degenerate: Sizes of 0 give a segment or a point.
// Formula: Inigo Quilez.
float sdBox(vec2 p, vec2 halfSize) {
  vec2 beyond = abs(p) - halfSize;
  float outside = length(max(beyond, 0.0));
  float inside = min(max(beyond.x, beyond.y), 0.0);
  return outside + inside;
}

// A rectangle with round corners, of the same outer size as `sdBox`.
//   halfSize: From the centre to the right and top sides. @range 0 1 @default 0.7 0.4
//   radius: Of the corners. @range 0 1 @default 0.2
// Result: Exact.
// Degenerate: The radius stops at the smaller half size.
// Formula: Inigo Quilez.
float sdRoundedBox(vec2 p, vec2 halfSize, float radius) {
  float corner = max(min(radius, min(halfSize.x, halfSize.y)), 0.0);
  float core = sdBox(p, halfSize - corner);
  return core - corner;
}

// A line segment. It has no inside, so this is never negative.
//   a: One end. @handle centered "A" @default -0.6 -0.3
//   b: The other end. @handle centered "B" @default 0.6 0.4
// Result: Exact.
// Degenerate: A point when `a` is `b`.
// Formula: Inigo Quilez.
float sdSegment(vec2 p, vec2 a, vec2 b) {
  vec2 along = b - a;
  float t = clamp(dot(p - a, along) / max(dot(along, along), 1e-20), 0.0, 1.0);
  vec2 nearest = a + t * along;
  return distance(p, nearest);
}

// A thick segment with round ends.
//   a: The centre of one end. @handle centered "A" @default -0.5 -0.3
//   b: The centre of the other. @handle centered "B" @default 0.5 0.3
//   radius: Half the thickness. @range 0 0.6 @default 0.25
// Result: Exact.
// Degenerate: A circle when `a` is `b`.
// Formula: Inigo Quilez.
float sdCapsule(vec2 p, vec2 a, vec2 b, float radius) {
  return sdSegment(p, a, b) - radius;
}

// A triangle, with its corners in either order.
//   a: A corner. @handle centered "A" @default -0.7 -0.5
//   b: A corner. @handle centered "B" @default 0.7 -0.3
//   c: A corner. @handle centered "C" @default -0.1 0.7
// Result: Exact.
// Degenerate: Corners in a line give a segment or a point.
// Formula: After Inigo Quilez.
float sdTriangle(vec2 p, vec2 a, vec2 b, vec2 c) {
  float edge = min(sdSegment(p, a, b), min(sdSegment(p, b, c), sdSegment(p, c, a)));
  vec3 sides = vec3(sideOfLine(p, a, b), sideOfLine(p, b, c), sideOfLine(p, c, a));
  bool inside = all(greaterThan(sides, vec3(0.0))) || all(lessThan(sides, vec3(0.0)));
  return inside ? -edge : edge;
}

// A plus sign about the origin.
//   reach: From the centre to the end of an arm. @range 0 1 @default 0.7
//   halfWidth: Half an arm's thickness. @range 0 1 @default 0.22
// Result: Exact, which the union of two boxes is not.
// Degenerate: Equal sizes give a square. Past that, the two swap roles.
// Formula: After Inigo Quilez.
float sdCross(vec2 p, float reach, float halfWidth) {
  vec2 arm = vec2(max(reach, halfWidth), min(reach, halfWidth));
  vec2 quadrant = abs(p);
  vec2 folded = quadrant.y > quadrant.x ? quadrant.yx : quadrant;
  vec2 beyond = folded - arm;
  float outside = length(max(beyond, 0.0));
  // An arm's side stops at the inner corner, so from the hub that corner is the way out.
  float toSide = length(vec2(max(arm.y - folded.x, 0.0), beyond.y));
  return outside > 0.0 ? outside : max(beyond.x, -toSide);
}

// A regular hexagon about the origin, with a flat top.
//   apothem: From the centre to the middle of a side. @range 0 1 @default 0.6
// Result: Exact.
// Degenerate: An apothem of 0 gives a point.
// Formula: Inigo Quilez.
float sdHexagon(vec2 p, float apothem) {
  // At right angles to the mirror through the top right corner: (cos 30°, -sin 30°).
  const vec2 across = vec2(0.866025404, -0.5);
  vec2 quadrant = abs(p);
  vec2 folded = quadrant - 2.0 * max(dot(quadrant, across), 0.0) * across;
  float halfSide = apothem * 0.577350269; // tan 30°
  vec2 nearest = vec2(min(max(folded.x, -halfSide), halfSide), apothem);
  float edge = distance(folded, nearest);
  return folded.y < apothem ? -edge : edge;
}

// A star about the origin, with a tip straight up.
//   outerRadius: From the centre to a tip. @range 0 1 @default 0.8
//   innerRadius: From the centre to a notch. @range 0 1 @default 0.35
//   points: How many tips. @range 2 12 1 @default 5
// Result: Exact.
// Degenerate: Fewer than 2 points count as 2. A radius of 0 leaves only spokes.
// Formula: After Inigo Quilez.
float sdStar(vec2 p, float outerRadius, float innerRadius, int points) {
  // On a line of its own, or the division would have the int's precision, which is medium.
  float tips = max(float(points), 2.0);
  float wedge = 3.14159265 / tips;
  float fromTip = abs(mod(angleFromUp(p) + wedge, 2.0 * wedge) - wedge);
  vec2 folded = length(p) * vec2(sin(fromTip), cos(fromTip));
  vec2 tip = vec2(0.0, outerRadius);
  vec2 notch = innerRadius * vec2(sin(wedge), cos(wedge));
  float edge = sdSegment(folded, tip, notch);
  bool inside = min(outerRadius, innerRadius) > 0.0 && sideOfLine(folded, tip, notch) < 0.0;
  return inside ? -edge : edge;
}

// A regular polygon about the origin, with a corner straight up.
//   radius: From the centre to a corner. @range 0 1 @default 0.7
//   sides: How many sides. @range 3 12 1 @default 5
// Result: Exact.
// Degenerate: Fewer than 3 sides count as 3. A radius of 0 gives a point.
// Formula: A star whose notches lie on the sides.
float sdPolygon(vec2 p, float radius, int sides) {
  float corners = max(float(sides), 3.0);
  float apothem = radius * cos(3.14159265 / corners);
  return sdStar(p, radius, apothem, int(corners));
}

// A diamond about the origin.
//   halfSize: From the centre to the right and top corners. @range 0 1 @default 0.8 0.5
// Result: Exact.
// Degenerate: Sizes of 0 give a segment or a point.
// Formula: After Inigo Quilez.
float sdRhombus(vec2 p, vec2 halfSize) {
  vec2 quadrant = abs(p);
  float edge = sdSegment(quadrant, vec2(0.0, halfSize.y), vec2(halfSize.x, 0.0));
  bool inside = dot(quadrant, halfSize.yx) < halfSize.x * halfSize.y;
  return inside ? -edge : edge;
}

// A trapezoid about the origin, with a level top and bottom.
//   bottomHalfWidth: Half the bottom side. @range 0 1 @default 0.8
//   topHalfWidth: Half the top side. @range 0 1 @default 0.35
//   halfHeight: From the centre to the top. @range 0 1 @default 0.45
// Result: Exact.
// Degenerate: Sizes of 0 give a triangle, a segment or a point.
// Formula: After Inigo Quilez.
float sdTrapezoid(vec2 p, float bottomHalfWidth, float topHalfWidth, float halfHeight) {
  vec2 folded = vec2(abs(p.x), p.y);
  vec2 bottom = vec2(bottomHalfWidth, -halfHeight);
  vec2 top = vec2(topHalfWidth, halfHeight);
  float toBottom = distance(folded, vec2(min(folded.x, bottom.x), bottom.y));
  float toTop = distance(folded, vec2(min(folded.x, top.x), top.y));
  float edge = min(sdSegment(folded, bottom, top), min(toBottom, toTop));
  bool inside = abs(p.y) < halfHeight && sideOfLine(folded, bottom, top) > 0.0;
  return inside ? -edge : edge;
}

// A ring about the origin.
//   radius: From the centre to the middle of the band. @range 0 1 @default 0.6
//   halfWidth: Half the band's thickness. @range 0 0.5 @default 0.15
// Result: Exact.
// Degenerate: A band that covers the hole gives a disc.
// Formula: Pythagoras.
float sdRing(vec2 p, float radius, float halfWidth) {
  float fromMiddle = length(p) - radius;
  return (halfWidth > radius ? fromMiddle : abs(fromMiddle)) - halfWidth;
}

// Part of a ring, with round ends and its middle straight up.
//   radius: From the centre to the middle of the band. @range 0 1 @default 0.6
//   halfAngle: How far it reaches to each side, up to pi. @range 0 3.14 @default 2
//   halfWidth: Half the band's thickness. @range 0 0.5 @default 0.15
// Result: Exact, but a bound inside where the band overlaps itself.
// Degenerate: A radius or an angle of 0 gives a disc.
// Formula: After Inigo Quilez.
float sdArc(vec2 p, float radius, float halfAngle, float halfWidth) {
  float angle = max(min(angleFromUp(p), halfAngle), -halfAngle);
  vec2 nearest = radius * vec2(sin(angle), cos(angle));
  return distance(p, nearest) - halfWidth;
}

// A slice of a disc, with its point at the origin and its middle straight up.
//   radius: From the point to the rim. @range 0 1 @default 0.75
//   halfAngle: How far it opens to each side. @range 0 3.14 @default 2.4
// Result: Exact.
// Degenerate: An angle of 0 gives a segment, and pi or more a disc.
// Formula: After Inigo Quilez.
float sdPie(vec2 p, float radius, float halfAngle) {
  float toRim = length(p) - radius;
  if (halfAngle >= 3.14159265) return toRim;
  vec2 folded = vec2(abs(p.x), p.y);
  float toCut = sdSegment(folded, vec2(0.0), radius * vec2(sin(halfAngle), cos(halfAngle)));
  return angleFromUp(folded) < halfAngle ? max(toRim, -toCut) : toCut;
}

// An upright lens: where two discs overlap.
//   radius: Of each disc. @range 0 1 @default 0.85
//   offset: From the origin to each disc's centre, left and right. @range 0 1 @default 0.5
// Result: Exact, which the intersection of two circles is not.
// Degenerate: An offset of 0 gives a circle, and one of the radius or more a point.
// Formula: Inigo Quilez.
float sdLens(vec2 p, float radius, float offset) {
  vec2 quadrant = abs(p);
  vec2 center = vec2(-min(offset, radius), 0.0);
  vec2 tip = vec2(0.0, sqrt(max(radius * radius - offset * offset, 0.0)));
  bool pastTip = sideOfLine(quadrant, center, tip) > 0.0;
  return pastTip ? distance(quadrant, tip) : distance(quadrant, center) - radius;
}

// Everything on one side of a line through the origin.
//   normal: Points out of the shape, with any length. @handle centered "N" @default 0.3 0.5
// Result: Exact.
// Degenerate: A normal of 0 gives 0 everywhere.
// Formula: The dot product.
float sdHalfPlane(vec2 p, vec2 normal) {
  return dot(p, normal) / max(length(normal), 1e-20);
}

#endif
