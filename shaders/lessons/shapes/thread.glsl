// A thread that winds round a ring, in a thousand straight pieces.

uniform vec2 resolution;
uniform vec3 camera; // @orbit @default 0.3 0.9 3.1
uniform mat4 viewMatrix, projectionMatrix;

const int PIECES = 1000;

// The point between two pieces, in clip space.
vec4 joint(int number) {
  float angle = 6.2831853 * float(number) / float(PIECES);
  float fromAxis = 0.9 + 0.3 * cos(15.0 * angle);
  vec3 place = fromAxis * vec3(cos(2.0 * angle), 0.0, sin(2.0 * angle));
  place.y = 0.3 * sin(15.0 * angle) + 0.2;
  return projectionMatrix * viewMatrix * vec4(place, 1.0);
}

// Where a point of clip space lands, in pixels.
vec2 pixelOf(vec4 clip) {
  return (0.5 + 0.5 * clip.xy / clip.w) * resolution;
}
