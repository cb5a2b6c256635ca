#version 300 es
// Where "Paths and letters" is going: corners, a dashed curve and a letter.
precision highp float;
#include "pen.glsl"

uniform vec2 peak;       // The zigzag's first corner. @handle centered @default -1.75 0.45
uniform vec2 pull;       // The curve's control point. @handle centered @default -0.1 0.85
uniform float phase;     // How many dashes have gone by. @range 0 1 @animate 0.8 loop

out vec4 fragColor; // The pixel's red, green, blue and opacity.

const vec2 START = vec2(-2.2, -0.6);
const vec2 DIP = vec2(-1.35, -0.4);
const vec2 END = vec2(-0.95, 0.55);

float zigzag(vec2 p) {
  float dist = sdStroke(p, START, peak, 0.1, CAP_BUTT);
  dist = min(dist, sdJoin(p, START, peak, DIP, 0.1, JOIN_MITRE, 4.0));
  dist = min(dist, sdStroke(p, peak, DIP, 0.1, CAP_BUTT));
  dist = min(dist, sdJoin(p, peak, DIP, END, 0.1, JOIN_MITRE, 4.0));
  return min(dist, sdStroke(p, DIP, END, 0.1, CAP_BUTT));
}

float dashes(vec2 p, vec2 a, vec2 b, vec2 c) {
  float t = bezierNearest(p, a, b, c);
  float across = distance(p, bezierPoint(t, a, b, c));
  return sdDashes(bezierLength(t, a, b, c) - 0.3 * phase, across, 0.1, 0.2, 0.06);
}

// An R of three strokes, cut off square at its left and its foot.
float letter(vec2 p) {
  float stem = sdStroke(p, vec2(-0.35, -0.7), vec2(-0.35, 0.7), 0.11, CAP_BUTT);
  float bowl = abs(length(vec2(max(p.x - 0.05, 0.0), p.y - 0.29)) - 0.31) - 0.1;
  float leg = sdStroke(p, vec2(0.0, -0.02), vec2(0.5, -0.9), 0.11, CAP_BUTT);
  return max(min(stem, min(bowl, leg)), max(-0.46 - p.x, -0.7 - p.y));
}

void main() {
  vec2 p = position();
  vec3 color = mix(PAPER, BLUE, inside(zigzag(p)));
  color = mix(color, ORANGE, inside(dashes(p, vec2(-0.7, -0.65), pull, vec2(0.7, -0.65))));
  color = mix(color, WHITE, inside(letter(p - vec2(1.65, 0.0))));
  fragColor = vec4(color, 1.0);
}
