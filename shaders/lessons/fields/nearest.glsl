// The points that the marks of "Distance fields" measure to. No picture depends on them.

// The point of a circle's rim that is nearest to `from`. At the centre, any would do.
vec2 nearestOnCircle(vec2 from, vec2 middle, float size) {
  return middle + size * (from == middle ? vec2(1.0, 0.0) : normalize(from - middle));
}

// The point of a segment that is nearest to `from`.
vec2 nearestOnSegment(vec2 from, vec2 start, vec2 end) {
  vec2 along = end - start;
  return start + along * clamp(dot(from - start, along) / max(dot(along, along), 1e-12), 0.0, 1.0);
}

// Whichever of two points is nearer to `from`.
vec2 nearerOf(vec2 from, vec2 one, vec2 other) {
  return distance(from, one) < distance(from, other) ? one : other;
}

// The point of a triangle's outline that is nearest to `from`.
vec2 nearestOnTriangle(vec2 from, vec2 first, vec2 second, vec2 third) {
  vec2 best = nearestOnSegment(from, first, second);
  best = nearerOf(from, best, nearestOnSegment(from, second, third));
  return nearerOf(from, best, nearestOnSegment(from, third, first));
}

// The point of a box's outline that is nearest to `from`. The box is about the origin.
vec2 nearestOnBox(vec2 from, vec2 extent) {
  vec2 within = clamp(from, -extent, extent);
  vec2 sides = extent * (2.0 * step(0.0, from) - 1.0);
  return nearerOf(from, vec2(sides.x, within.y), vec2(within.x, sides.y));
}
