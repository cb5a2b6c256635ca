#version 300 es
// A gem that is lit as if it were a ball.
#pragma fragscope vertex "lit.vert"
#pragma fragscope mesh "gem.obj"
precision highp float;

uniform bool again; // Whether the blended normal is made 1 long again. @label "normalize"
in vec3 worldNormal; // The corners' normals, blended.
out vec4 fragColor;

const vec3 TO_LAMP = vec3(0.36, 0.48, 0.8);

void main() {
  vec3 normal = again ? normalize(worldNormal) : worldNormal;
  float size = length(normal);                 // It should be 1.
  float lamp = max(dot(normal, TO_LAMP), 0.0); // 1 where the surface faces the lamp.
  fragColor = vec4(vec3(0.08, 0.1, 0.16) + lamp * lamp * vec3(0.9, 0.75, 0.5), 1.0);
}
