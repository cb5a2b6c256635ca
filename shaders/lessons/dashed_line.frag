#version 300 es
// A line cut into dashes by a sine wave, which is plotted above it.
#pragma fragscope vertex "dashed_line.vert"
precision highp float;
#include "wave_plot.glsl"

in vec4 vertexColor;               // The colour given to the quad's corners: white.
in vec2 scaledTextureCoord;        // The pixel in Scaled Texture Space. The plot lies above y = 1.
flat in vec2 pointA;               // The line's start.
flat in vec2 pointB;               // The line's end.
flat in float lineLengthSq;        // The line's squared length.
flat in float inverseLineLengthSq; // 1 over that.

uniform float time;          // Seconds since the figure started.
uniform float dashLength;    // The length of one dash: half a period. @range 0.2 4 @default 1
uniform float dashSpeed;     // How fast the phase turns, in radians a second. @range -6 6 @default 1.5
uniform float edgeDist;      // Where the fade ends: the line's half-width. @range 0.05 0.5 @default 0.5
uniform float edgeSharpness; // The fade's width: larger is softer. @range 0.002 0.5 @default 0.04

out vec4 fragColor; // The pixel's red, green, blue and opacity.

const float PI = 3.14159265;
const vec3 RED = vec3(1.0, 0.0, 0.0);
const vec3 GREEN = vec3(0.0, 1.0, 0.0);

// Draws the plot over the part of the quad that the line leaves free.
vec4 withPlot(vec4 line, float x, float wave) {
  float height = scaledTextureCoord.y;
  float pixel = max(length(vec2(dFdx(height), dFdy(height))), 1e-5);
  float slope = 0.5 * cos(x) * PI / max(dashLength, 1e-3);
  return height > 1.0 ? plotWave(wave, slope, height, pixel, line.rgb) : line;
}

void main() {
  // The arrow from A to the pixel.
  vec2 fromA = scaledTextureCoord - pointA;
  // The arrow from A to B.
  vec2 ab = pointB - pointA;
  // How far along AB the pixel lies: 0 at A, 1 at B.
  float share = dot(fromA, ab) * inverseLineLengthSq;
  // That share, held between 0 and 1.
  float t = clamp(share, 0.0, 1.0);
  // The point of the segment nearest to the pixel.
  vec2 projection = mix(pointA, pointB, t);
  // The distance to that point.
  float sigDist = distance(scaledTextureCoord, projection);
  // Where the fade begins.
  float fadeStart = edgeDist - max(edgeSharpness, 1e-4);
  // The solid line: 1 before the fade, 0 after it.
  float opacity = 1.0 - smoothstep(fadeStart, edgeDist, sigDist);
  // Pure red at A, pure green at B.
  vec3 linearGradientColor = mix(RED, GREEN, t);

  // How many periods, each a dash and a gap, fit between A and B.
  float dashCount = 0.5 * sqrt(lineLengthSq) / max(dashLength, 1e-3);
  // How far the wave has slid from A towards B, in radians.
  float dashPhase = mod(dashSpeed * time, 2.0 * PI);
  // The sine's argument, in radians.
  float x = 2.0 * PI * dashCount * share - dashPhase;
  // The periods so far. It is continuous, not a whole number.
  float xBucket = x / (2.0 * PI);
  // The sine, moved to lie between 0 and 1.
  float dashWave = 0.5 + 0.5 * sin(x);
  // The mask: 1 in a dash, 0 in a gap.
  float dashOpac = step(0.5, dashWave);
  // The line's colour, where both the line and the mask allow it.
  vec4 dashColor = vec4(linearGradientColor, opacity * dashOpac);
  fragColor = withPlot(vertexColor * dashColor, x, dashWave);
}
