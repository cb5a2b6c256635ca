#version 300 es
// A ray that marches to the right, at a wall whose distance is exaggerated.
precision highp float;

uniform vec2 resolution;
uniform float boast; // What the true distance is multiplied by. @range 0.5 2 0.05 @default 1
out vec4 fragColor;

const float WALL = 0.2;

// The true distance that is left after some steps from `x`: negative inside the wall.
float gapAfter(float x, int steps) {
  for (int i = 0; i < steps; i++) x += boast * (WALL - x);
  return WALL - x;
}

void main() {
  // Where the ray starts.
  vec2 p = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
  // The true distance to the wall.
  float gap = gapAfter(p.x, 0);
  // What the scene says it is.
  float claim = boast * gap;
  // The true distance after one step.
  float next = gapAfter(p.x, 1);
  fragColor = vec4(gap < 0.0 ? vec3(0.2, 0.3, 0.48) : vec3(0.04, 0.05, 0.07), 1.0);
}
