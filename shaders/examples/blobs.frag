#version 300 es
// Melting shapes: distance fields from the library, with points to drag.
precision highp float;
#include <sdf2d.glsl>
#include <ops.glsl>
#include <edges.glsl>

uniform vec2 resolution;
uniform float time;
uniform vec2 ball;  // @handle centered "A" @default -0.4 0.3
uniform vec2 slab;  // @handle centered "B" @default 0.25 -0.2
uniform float melt; // How far the shapes reach for each other. @range 0 1 @default 0.45

out vec4 fragColor;

void main() {
  vec2 p = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
  float pixel = pixelSize(p);

  float circle = sdCircle(p - ball, 0.28);
  float box = sdRoundedBox(opRotate(p - slab, 0.3 * time), vec2(0.4, 0.22), 0.08);
  float dist = opSmoothUnion(circle, box, melt);

  vec3 color = vec3(0.97, 0.94, 0.87);
  float contour = strokeCoverage(mod(dist + 0.05, 0.1) - 0.05, 0.002, pixel);
  color -= 0.3 * contour * exp(-2.0 * abs(dist));
  vec3 ink = mix(vec3(0.95, 0.35, 0.25), vec3(0.1, 0.45, 0.6), smoothstep(-0.4, 0.4, circle - box));
  color = mix(color, ink, fillCoverage(dist, pixel));
  fragColor = vec4(color, 1.0);
}
