// Signed distances to solids about the origin, with y up. `p` is the point that asks, and sizes
// are zero or more. The round solids are flat shapes spun about the y axis.
#ifndef FRAGSCOPE_SDF3D
#define FRAGSCOPE_SDF3D
#include <sdf2d.glsl>

// A sphere.
//   radius: From the centre to the surface. @range 0 1 @default 0.8
// Result: Exact.
// Degenerate: A radius of 0 gives a point.
// Formula: Pythagoras.
float sdSphere(vec3 p, float radius) {
  return length(p) - radius;
}

// A box.
//   halfSize: From the centre to a corner. @range 0 1 @default 0.8 0.5 0.6
// Result: Exact.
// Degenerate: Sizes of 0 give a rectangle, a segment or a point.
// Formula: Inigo Quilez.
float sdBox(vec3 p, vec3 halfSize) {
  vec3 beyond = abs(p) - halfSize;
  float outside = length(max(beyond, 0.0));
  float inside = min(max(beyond.x, max(beyond.y, beyond.z)), 0.0);
  return outside + inside;
}

// A box with round edges, of the same outer size as `sdBox`.
//   halfSize: From the centre to three of the faces. @range 0 1 @default 0.8 0.5 0.6
//   radius: Of the edges. @range 0 1 @default 0.2
// Result: Exact.
// Degenerate: The radius stops at the smallest half size.
// Formula: Inigo Quilez.
float sdRoundedBox(vec3 p, vec3 halfSize, float radius) {
  float smallest = min(halfSize.x, min(halfSize.y, halfSize.z));
  float edge = max(min(radius, smallest), 0.0);
  float core = sdBox(p, halfSize - edge);
  return core - edge;
}

// An endless cylinder along the y axis.
//   radius: From the axis to the surface. @range 0 1 @default 0.5
// Result: Exact.
// Degenerate: A radius of 0 gives the axis.
// Formula: Pythagoras.
float sdCylinder(vec3 p, float radius) {
  return length(p.xz) - radius;
}

// An upright cylinder with flat ends.
//   radius: From the axis to the side. @range 0 1 @default 0.6
//   halfHeight: From the centre to the top. @range 0 1 @default 0.6
// Result: Exact.
// Degenerate: Sizes of 0 give a disc, a segment or a point.
// Formula: Inigo Quilez.
float sdCappedCylinder(vec3 p, float radius, float halfHeight) {
  vec2 profile = vec2(length(p.xz), p.y);
  return sdBox(profile, vec2(radius, halfHeight));
}

// A cone with its tip up.
//   radius: Of the base. @range 0 1 @default 0.7
//   halfHeight: From the origin up to the tip, and down to the base. @range 0 1 @default 0.8
// Result: Exact.
// Degenerate: Sizes of 0 give a disc, a segment or a point.
// Formula: After Inigo Quilez.
float sdCone(vec3 p, float radius, float halfHeight) {
  vec2 profile = vec2(length(p.xz), p.y);
  return sdTrapezoid(profile, radius, 0.0, halfHeight);
}

// A ring doughnut, lying flat.
//   ringRadius: From the centre to the middle of the tube. @range 0 1 @default 0.75
//   tubeRadius: Half the tube's thickness. @range 0 0.5 @default 0.28
// Result: Exact, but a bound inside once the tube closes the hole.
// Degenerate: A ring radius of 0 gives a sphere, and a tube radius of 0 a circle.
// Formula: Inigo Quilez.
float sdTorus(vec3 p, float ringRadius, float tubeRadius) {
  vec2 profile = vec2(length(p.xz), p.y);
  return sdCircle(profile - vec2(ringRadius, 0.0), tubeRadius);
}

// A rod with round ends.
//   a: The centre of one end. @range -1 1 @default -0.6 -0.3 0
//   b: The centre of the other. @range -1 1 @default 0.6 0.4 0
//   radius: Half the thickness. @range 0 0.6 @default 0.35
// Result: Exact.
// Degenerate: A sphere when `a` is `b`.
// Formula: Inigo Quilez.
float sdCapsule(vec3 p, vec3 a, vec3 b, float radius) {
  vec3 along = b - a;
  float t = clamp(dot(p - a, along) / max(dot(along, along), 1e-20), 0.0, 1.0);
  vec3 nearest = a + t * along;
  return distance(p, nearest) - radius;
}

// Everything on one side of a plane.
//   normal: Points out of the solid, with any length. @range -1 1 @default 0 1 0
//   offset: How far along the normal the plane lies. @range -1 1 @default -0.3
// Result: Exact.
// Degenerate: A normal of 0 gives `-offset` everywhere.
// Formula: The dot product.
float sdPlane(vec3 p, vec3 normal, float offset) {
  return dot(p, normal) / max(length(normal), 1e-20) - offset;
}

#endif
