#version 300 es
// Where the outer sides of two strokes would meet.
precision highp float;
#include "pen.glsl"

uniform vec2 a;          // The point before. @handle centered "A" @default -0.54 -0.84
uniform vec2 b;          // The corner. @handle centered "B" @default 0 -0.12
uniform vec2 c;          // The point after. @handle centered "C" @default 0.54 -0.84
uniform float halfWidth; // Half the strokes' thickness. @range 0.05 0.5 @default 0.42
uniform bool filled;     // Whether the notch is filled.

out vec4 fragColor; // The pixel's red, green, blue and opacity.

// Two butt strokes, and if `filled` the kite between their ends and the tip.
vec4 paintCorner(vec2 p, vec2 endAB, vec2 tip, vec2 endBC) {
  float first = inside(sdStroke(p, a, b, halfWidth, CAP_BUTT));
  float second = inside(sdStroke(p, b, c, halfWidth, CAP_BUTT));
  float kite = inside(sdTriangle(p, b, endAB, tip)) + inside(sdTriangle(p, b, tip, endBC));
  vec3 color = mix(PAPER, SLATE, min(first + second, 1.0));
  return vec4(color + (filled ? 0.35 * min(kite, 1.0) : 0.0) * ORANGE, 1.0);
}

void main() {
  // The pixel's position.
  vec2 p = position();
  // 1 if the outside of the corner is on the left, and -1 if it is on the right.
  float outer = sideOfLine(c, a, b) < 0.0 ? 1.0 : -1.0;
  // An arrow of length 1, straight out of AB's outer side.
  vec2 sideAB = outer * leftOf(unit(b - a));
  // The same for BC.
  vec2 sideBC = outer * leftOf(unit(c - b));
  // Where AB's outer side ends.
  vec2 endAB = b + halfWidth * sideAB;
  // Where BC's begins.
  vec2 endBC = b + halfWidth * sideBC;
  // Halfway between the two arrows.
  vec2 outward = unit(sideAB + sideBC);
  // How much of a step outward counts towards AB's side.
  float gain = dot(outward, sideAB);
  // From the corner to the tip.
  float reach = halfWidth / max(gain, 1e-3);
  // Where the two sides meet.
  vec2 tip = b + reach * outward;
  fragColor = paintCorner(p, endAB, tip, endBC);
}
