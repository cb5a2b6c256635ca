#version 300 es
precision highp float;
uniform int shapeA;     // @choices circle box star @keys 1 2 3 @label "Shape A"
uniform int shapeB;     // @choices circle box star @keys Shift+1 Shift+2 Shift+3
uniform bool glow;      // @keys G
uniform bool automatic; // @keys Space @default true
uniform float speed;    // @range 0 5 @default 2 @keys Down Up
uniform float blend;    // @range 0 1 @keys Left Right @animate speed bounce while automatic
uniform vec3 camera;    // @orbit @default 0 0.2 4
out vec4 fragColor;

void main() {
  float sum = float(shapeA + shapeB) + float(glow) + camera.x;
  fragColor = vec4(blend, sum, 0.0, 1.0);
}
