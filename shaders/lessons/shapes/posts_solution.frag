#version 300 es
// Posts that redden with distance.
#pragma fragscope vertex "posts_solution.vert"
#pragma fragscope mesh rect
#pragma fragscope instances 14
precision highp float;

in float along;
out vec4 fragColor;

void main() {
  fragColor = vec4(mix(vec3(1.0, 0.85, 0.4), vec3(0.9, 0.3, 0.5), along), 1.0);
}
