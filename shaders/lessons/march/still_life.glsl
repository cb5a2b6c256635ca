// The scene of normals.frag and lighting.frag.
#include <sdf3d.glsl>
#include "studio.glsl"

float scene(vec3 point) {
  float ball = sdSphere(point - vec3(-0.65, 0.0, 0.3), 0.6);
  float block = sdRoundedBox(point - vec3(0.7, 0.1, -0.2), vec3(0.35, 0.7, 0.35), 0.08);
  float table = sdCappedCylinder(point + vec3(0.0, 1.0, 0.0), 1.9, 0.4);
  return min(min(ball, block), table);
}
