#version 300 es
// Four measures of a pixel's width, on a square that turns.
precision highp float;
#include <sdf2d.glsl>
#include <ops.glsl>

#pragma fragscope size 48 40

uniform float turn;  // The square's angle, in degrees. @range 0 90 1 @default 10
uniform int measure; // Which width the ramp uses. @choices Sum Largest Careless Vectors

out vec4 fragColor; // The pixel's red, green, blue and opacity.

const vec2 CENTER = vec2(24.3, 20.2);

void main() {
  // The pixel's place on the square's own axes, in pixels.
  vec2 uv = opRotate(gl_FragCoord.xy - CENTER, radians(turn));
  // The distance to the square.
  float dist = sdRoundedBox(uv, vec2(14.0), 5.0);
  // The sum of the distance's two derivatives: `fwidth`.
  float sum = abs(dFdx(dist)) + abs(dFdy(dist));
  // The larger of them.
  float largest = max(abs(dFdx(dist)), abs(dFdy(dist)));
  // From the UVs, but only x's change across and y's change up.
  float careless = max(abs(dFdx(uv.x)), abs(dFdy(uv.y)));
  // From the UVs, with both derivatives whole.
  float vectors = max(length(dFdx(uv)), length(dFdy(uv)));
  // The chosen one. A true pixel is 1.
  float width = vec4(sum, largest, careless, vectors)[measure];
  // How much of the pixel is inked.
  float ink = clamp(0.5 - dist / max(width, 1e-3), 0.0, 1.0);
  fragColor = vec4(vec3(ink), 1.0);
}
