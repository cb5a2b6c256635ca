#version 300 es
// Round dashes the short way: fold the line by its period, and measure to one capsule.
precision highp float;
#include "view.glsl"

uniform vec2 pointA;      // The first dash's centre. @handle view "A" @default -0.8 -0.6
uniform vec2 pointB;      // No dash's centre lies past this. @handle view "B" @default 0.82 0.61
uniform float period;     // From one dash's centre to the next. @range 0.1 1 @default 0.5
uniform float halfLength; // Half the length of a dash's straight part. @range 0 0.3 @default 0.09
uniform float radius;     // Half a dash's width. @range 0.01 0.25 @default 0.1

out vec4 fragColor; // The pixel's red, green, blue and opacity.

const vec3 BLUE = vec3(0.3, 0.62, 1.0);
const vec3 PINK = vec3(1.0, 0.42, 0.62);

// An arrow of no length has no direction: any will do.
vec2 direction(vec2 arrow) {
  return length(arrow) > 1e-6 ? normalize(arrow) : vec2(1.0, 0.0);
}

// Rounds to a whole number of periods, between the first dash and the last.
float nearestDash(float way, float wholeWay) {
  float pitch = max(period, 1e-3);
  return clamp(round(way / pitch), 0.0, floor(wholeWay / pitch));
}

void main() {
  // The pixel, measured from A.
  vec2 p = planeFromScreen(gl_FragCoord.xy) - pointA;
  // The length of AB.
  float span = distance(pointA, pointB);
  // The direction of AB.
  vec2 dir = direction(pointB - pointA);
  // How far the pixel is along the line.
  float along = dot(p, dir);
  // How far it is to the line's left.
  float across = dot(p, vec2(-dir.y, dir.x));
  // The nearest dash, counting from 0.
  float index = nearestDash(along, span);
  // How far the pixel is along the line from that dash's centre.
  float folded = along - index * period;
  // How far it is past either end of the dash's straight part.
  float past = max(abs(folded) - halfLength, 0.0);
  // The distance to that dash's outline: negative inside.
  float dist = length(vec2(past, across)) - radius;
  // A ramp one pixel wide, centred on the outline.
  float opacity = clamp(0.5 - dist * pixelsPerUnit(), 0.0, 1.0);
  // Blue at A, pink at B.
  vec3 color = mix(BLUE, PINK, index * period / max(span, 1e-6));
  fragColor = vec4(color, opacity);
}
