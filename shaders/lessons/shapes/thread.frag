#version 300 es
// A thousand segments, each a distance field on a quad of its own.
#pragma fragscope vertex "thread.vert"
#pragma fragscope mesh rect
#pragma fragscope instances 1000
precision highp float;

#include <sdf2d.glsl>

uniform float halfWidth;
uniform bool quads; // Whether to keep what lies outside each segment. @label "whole quads"
flat in vec2 pointA, pointB; // The segment's ends, in pixels.
flat in float share;         // How far along the thread it is, from 0 to 1.
out vec4 fragColor;

void main() {
  float dist = sdSegment(gl_FragCoord.xy, pointA, pointB); // In pixels.
  if (dist > halfWidth && !quads) discard;
  vec3 hue = 0.62 + 0.38 * cos(6.2831853 * (share + vec3(0.0, 0.33, 0.67)));
  // gl_FragCoord.w is 1 over the distance from the camera, so far pieces are dimmer.
  fragColor = vec4(dist > halfWidth ? vec3(1.0) : hue * min(2.2 * gl_FragCoord.w, 1.0), 1.0);
}
