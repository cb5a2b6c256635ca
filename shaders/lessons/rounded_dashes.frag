#version 300 es
// Dashes whose bodies come from a sine wave, and whose ends are half circles.
#pragma fragscope vertex "rounded_dashes.vert"
precision highp float;

in vec4 vertexColor;               // The colour given to the quad's corners: white.
in vec2 scaledTextureCoord;        // The pixel in Scaled Texture Space.
flat in vec2 pointA;               // The line's start.
flat in vec2 pointB;               // The line's end.
flat in float lineLengthSq;        // The line's squared length.
flat in float inverseLineLengthSq; // 1 over that.

uniform float time;          // Seconds since the figure started.
uniform float dashLength;    // The length of one dash, caps included: half a period. @range 0.2 4 @default 1.64
uniform float dashSpeed;     // How fast the phase turns, in radians a second. @range -6 6 @default 0
uniform float edgeDist;      // Where the fade ends: the line's half-width. @range 0.05 0.5 @default 0.5
uniform float edgeSharpness; // The fade's width: larger is softer. @range 0.002 0.5 @default 0.04
uniform int caps;            // How many of a dash's ends are round. @range 0 2 1 @default 2

out vec4 fragColor; // The pixel's red, green, blue and opacity.

const float PI = 3.14159265;
const vec3 RED = vec3(1.0, 0.0, 0.0);
const vec3 GREEN = vec3(0.0, 1.0, 0.0);

// 1 well inside `edge`, falling to 0 at `edge`.
float fade(float dist, float edge) {
  return 1.0 - smoothstep(edge - max(edgeSharpness, 1e-4), edge, dist);
}

// The signed way from the nearest even number: -1 to 1.
float wrap(float halfPeriods) {
  return mod(halfPeriods + 1.0, 2.0) - 1.0;
}

bool between(float value, float low, float high) {
  return low <= value && value <= high;
}

void main() {
  // The pixel, under a shorter name.
  vec2 p = scaledTextureCoord;
  // How far along AB the pixel lies: 0 at A, 1 at B.
  float share = dot(p - pointA, pointB - pointA) * inverseLineLengthSq;
  // That share, held between 0 and 1.
  float t = clamp(share, 0.0, 1.0);
  // The point of the segment nearest to the pixel.
  vec2 projection = mix(pointA, pointB, t);
  // The distance to that point.
  float sigDist = distance(p, projection);
  // The solid line.
  float opacity = fade(sigDist, edgeDist);
  // Pure red at A, pure green at B.
  vec3 linearGradientColor = mix(RED, GREEN, t);

  // The dash length, kept above zero.
  float dash = max(dashLength, 1e-3);
  // How far the wave has slid from A towards B, in radians.
  float dashPhase = mod(dashSpeed * time, 2.0 * PI);
  // The sine's argument, in radians.
  float x = PI * share * sqrt(lineLengthSq) / dash - dashPhase;
  // The periods so far.
  float xBucket = x / (2.0 * PI);
  // The sine, moved to lie between 0 and 1.
  float dashWave = 0.5 + 0.5 * sin(x);
  // The half periods so far: a dash from 0 to 1, a gap from 1 to 2.
  float dashBucket = 2.0 * xBucket;
  // The caps' radius. Two of them have to fit in one dash.
  float capRadius = min(edgeDist, 0.5 * dash);
  // The right cap centre's inset from the dash's end, in dash lengths.
  float rDashHeadOffset = capRadius / dash;
  // The pixel's place in the cycle, measured from that centre.
  float rDashHeadPeriod = wrap(dashBucket - 1.0 + rDashHeadOffset);
  // The centre of the nearest right cap.
  vec2 rDashHead = vec2(p.x - rDashHeadPeriod * dash, 0.5);
  // The distance to that centre.
  float rDistance = distance(p, rDashHead);
  // The left cap centre's inset from the dash's start, in dash lengths.
  float lDashHeadOffset = capRadius / dash;
  // The pixel's place in the cycle, measured from that centre.
  float lDashHeadPeriod = wrap(dashBucket - lDashHeadOffset);
  // The centre of the nearest left cap.
  vec2 lDashHeadCoord = vec2(p.x - lDashHeadPeriod * dash, 0.5);
  // The distance to that centre.
  float lDistance = distance(p, lDashHeadCoord);
  // The fade towards a dash's two straight sides.
  float sides = fade(abs(p.y - 0.5), capRadius);
  // The mask: the sine's square dash, unless the pixel is in a cap.
  float dashOpac = step(0.5, dashWave) * sides;
  if (caps >= 1 && between(rDashHeadPeriod, 0.0, rDashHeadOffset)) {
    dashOpac = fade(rDistance, capRadius);
  } else if (caps >= 2 && between(lDashHeadPeriod, -lDashHeadOffset, 0.0)) {
    dashOpac = fade(lDistance, capRadius);
  }
  // The line times the mask.
  float alpha = opacity * dashOpac;
  fragColor = vertexColor * vec4(linearGradientColor, alpha);
}
