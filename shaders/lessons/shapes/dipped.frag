#version 300 es
// A ring that is painted by its distance from a ball which is never drawn.
#pragma fragscope vertex "lit.vert"
#pragma fragscope mesh torus
precision highp float;
#include <sdf3d.glsl>

uniform float across; // Where the ball is, from left to right. @range -1.5 1.5 @default 0.7
uniform float radius; // The ball's radius. @range 0.1 1.2 @default 0.55
in vec3 worldNormal;
in vec3 worldPosition; // This pixel's point on the surface.
out vec4 fragColor;

void main() {
  vec3 centre = vec3(across, 0.4, 0.3);
  float dist = sdSphere(worldPosition - centre, radius); // Negative inside the ball.
  float paint = clamp(0.5 - dist / max(fwidth(dist), 1e-6), 0.0, 1.0);
  float glow = exp(-max(dist, 0.0) / 0.15);
  vec3 color = mix(vec3(0.8, 0.82, 0.88), vec3(1.0, 0.7, 0.3), glow);
  color = mix(color, vec3(0.9, 0.2, 0.25), paint);
  float light = 0.6 + 0.4 * dot(normalize(worldNormal), vec3(0.36, 0.48, 0.8));
  fragColor = vec4(light * color, 1.0);
}
