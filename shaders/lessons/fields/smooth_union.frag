#version 300 es
// Two shapes that melt together.
precision highp float;
#include <sdf2d.glsl>
#include "heat.glsl"

uniform float k;     // How far apart the two distances may be and still blend. @range 0 1 @default 0.4
uniform vec2 center; // The disc's centre. @handle centered @default 0.6 0

out vec4 fragColor; // The pixel's red, green, blue and opacity.

void main() {
  // The pixel's position.
  vec2 p = position();
  // The distance to the box.
  float box = sdBox(p + vec2(0.35, 0.25), vec2(0.5, 0.35));
  // The distance to the disc.
  float disc = sdCircle(p - center, 0.3);
  // The plain union.
  float sharp = min(box, disc);
  // How close the contest is: `k` for a tie, and 0 for a clear win.
  float tie = max(k - abs(box - disc), 0.0);
  // How much to add to the shape.
  float fillet = 0.25 * tie * tie / max(k, 1e-6);
  // The smooth union.
  float dist = sharp - fillet;
  fragColor = vec4(heatMap(dist), 1.0);
}
