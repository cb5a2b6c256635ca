#version 300 es
// Shows the weights of a triangle's corners, with a line at each tenth of the blue one.
#pragma fragscope vertex "blend.vert"
#pragma fragscope mesh 3
precision highp float;

in vec3 tint; // Pure red, green or blue at each corner.
out vec4 fragColor;

void main() {
  float blue = tint.b; // The weight of the top corner.
  float tenths = 10.0 * blue;
  float rung = 1.0 - min(abs(tenths - round(tenths)) / fwidth(tenths), 1.0);
  fragColor = vec4(mix(tint, vec3(1.0), 0.5 * rung), 1.0);
}
