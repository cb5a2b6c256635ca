// What the opening figures of "Anatomy of a line" draw with.
uniform vec2 resolution; // The picture's size, in pixels.

const vec3 PAPER = vec3(0.0);
const vec3 WHITE = vec3(0.93, 0.94, 0.96);
const vec3 BLUE = vec3(0.4, 0.68, 1.0);
const vec3 ORANGE = vec3(1.0, 0.66, 0.26);

// The pixel's position: 0 at the picture's centre, -1 at the bottom and 1 at the top.
vec2 position() {
  return (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
}

// 1 where `dist` is negative and 0 where it is positive, with a ramp one pixel wide between.
float inside(float dist) {
  return clamp(0.5 - 0.5 * dist * resolution.y, 0.0, 1.0);
}

// The exact signed distance to a square about the origin. Inigo Quilez's formula.
float squareDistance(vec2 p, float halfSize) {
  vec2 beyond = abs(p) - halfSize;
  return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0);
}

// The exact distance to the segment AB, which may have no length.
float segmentDistance(vec2 p, vec2 a, vec2 b) {
  float t = clamp(dot(p - a, b - a) / max(dot(b - a, b - a), 1e-8), 0.0, 1.0);
  return distance(p, mix(a, b, t));
}
