#version 300 es
// Round dashes the short way: fold the line by its period, and measure to one capsule.
#pragma fragscope background 0.05 0.06 0.08
precision highp float;
#include "view.glsl"

uniform vec2 pointA;      // The first dash's centre. @handle view "A" @default -0.7 -0.48
uniform vec2 pointB;      // No dash's centre lies past this. @handle view "B" @default 0.72 0.48
uniform float period;     // From one dash's centre to the next. @range 0.1 1 @default 0.425
uniform float halfLength; // Half the length of a dash's straight part. @range 0 0.3 @default 0.08
uniform float radius;     // Half a dash's width. @range 0.01 0.25 @default 0.085

out vec4 fragColor; // The pixel's red, green, blue and opacity.

const vec3 BLUE = vec3(0.3, 0.62, 1.0);
const vec3 PINK = vec3(1.0, 0.42, 0.62);

void main() {
  // The pixel, measured from A.
  vec2 p = planeFromScreen(gl_FragCoord.xy) - pointA;
  // The length of AB.
  float span = distance(pointA, pointB);
  // The direction of AB. A line of no length lies flat.
  vec2 dir = span > 1e-6 ? (pointB - pointA) / span : vec2(1, 0);
  // How far the pixel is along the line.
  float along = dot(p, dir);
  // How far it is to the line's left.
  float across = dot(p, vec2(-dir.y, dir.x));
  // The period, kept above zero.
  float gap = max(period, 1e-3);
  // The nearest dash, counting from 0.
  float index = clamp(round(along / gap), 0.0, floor(span / gap));
  // How far the pixel is past either end of that dash's straight part.
  float past = max(abs(along - index * gap) - halfLength, 0.0);
  // The distance to that dash's outline: negative inside.
  float dist = length(vec2(past, across)) - radius;
  // A ramp one pixel wide, centred on the outline.
  float opacity = clamp(0.5 - dist * pixelsPerUnit(), 0.0, 1.0);
  // Blue at A, pink at B.
  vec3 color = mix(BLUE, PINK, index * gap / max(span, 1e-6));
  fragColor = vec4(color, opacity);
}
