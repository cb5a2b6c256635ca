#version 300 es
// A gem of twenty triangles.
#pragma fragscope vertex "gem.vert"
#pragma fragscope mesh "gem.obj"
precision highp float;

in vec3 tint; // The corners' colours, blended for this pixel.
out vec4 fragColor;

void main() {
  // How far this triangle faces up, which sets it off from its neighbours.
  float facing = normalize(cross(dFdx(tint), dFdy(tint))).y;
  fragColor = vec4(tint * (0.85 + 0.15 * facing), 1.0);
}
