#version 300 es
// Four measures of a pixel's width, on a square that turns.
precision highp float;
#include <sdf2d.glsl>
#include <ops.glsl>

#pragma fragscope size 48 32

uniform float turn;  // The square's angle, in degrees. @range 0 90 1 @default 30
uniform int measure; // Which width the ramp uses. @choices Sum Largest Careless Vectors

out vec4 fragColor; // The pixel's red, green, blue and opacity.

const vec2 CENTER = vec2(21.3, 11.2);

void main() {
  // The pixel's place on the square's own axes, in pixels.
  vec2 uv = opRotate(gl_FragCoord.xy - CENTER, radians(turn));
  // The distance to the square.
  float dist = sdRoundedBox(uv, vec2(8.0), 3.0);
  // Its change in one step to the right.
  float across = dFdx(dist);
  // And in one step up.
  float up = dFdy(dist);
  // The sum of the two: `fwidth`.
  float sum = abs(across) + abs(up);
  // The larger of them.
  float largest = max(abs(across), abs(up));
  // One step to the right, on the square's axes.
  vec2 stepRight = dFdx(uv);
  // From the UVs, but only x's change across and y's change up.
  float careless = max(abs(stepRight.x), abs(dFdy(uv.y)));
  // From the UVs, with both derivatives whole.
  float vectors = max(length(stepRight), length(dFdy(uv)));
  // The chosen one. A true pixel is 1.
  float width = vec4(sum, largest, careless, vectors)[measure];
  // How much of the pixel is inked.
  float ink = clamp(0.5 - dist / max(width, 1e-3), 0.0, 1.0);
  fragColor = vec4(ink * vec3(0.4, 0.55, 0.8), 1.0);
}
