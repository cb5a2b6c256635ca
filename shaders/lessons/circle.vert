#version 300 es
// Covers the picture with a quad, and hands circle.frag its centre and radius in pixels.
#include "view.glsl"

uniform vec2 handleA; // The centre, before pan and zoom. @handle view "A" @default 0 0
uniform float size;   // The radius, before zoom. @range 0.05 1.5 @default 0.8
uniform vec3 color;   // The circle's colour. @color @default 0.55 0.8 1

out vec4 vertexColor;
flat out vec2 pointA;
flat out float radius;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0);
  vertexColor = vec4(color, 1.0);
  pointA = screenFromPlane(handleA);
  radius = max(size * pixelsPerUnit(), 1e-3);
}
