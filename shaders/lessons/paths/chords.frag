#version 300 es
// A curve, chopped into segments.
precision highp float;
#include "pen.glsl"

uniform vec2 a; // The start. @handle centered "A" @default -0.875 -0.625
uniform vec2 b; // The control point. @handle centered "B" @default -0.3 0.85
uniform vec2 c; // The end. @handle centered "C" @default 0.875 -0.375

uniform int pieces; // How many segments. @range 1 24 1 @default 4

out vec4 fragColor; // The pixel's red, green, blue and opacity.

void main() {
  // The pixel's position.
  vec2 p = position();
  // The distance to the nearest segment so far.
  float toPath = 1000.0;
  // Where the next segment starts.
  vec2 from = a;
  for (int i = 1; i <= pieces; i++) {
    // Where it ends.
    vec2 to = bezierPoint(float(i) / float(pieces), a, b, c);
    toPath = min(toPath, sdSegment(p, from, to));
    from = to;
  }
  fragColor = paint(BLUE, toPath - 0.05);
}
