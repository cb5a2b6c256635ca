#version 300 es
// A line segment with round ends, measured in Scaled Texture Space.
#pragma fragscope vertex "line.vert"
precision highp float;

in vec4 vertexColor;               // The colour given to the quad's corners: white.
in vec2 textureCoord;              // The pixel in Texture Space: (0, 0) to (1, 1).
in vec2 scaledTextureCoord;        // The pixel in Scaled Texture Space: (0, 0) to (width/height, 1).
flat in float widthToHeightRatio;  // The quad's width over its height.
flat in vec2 pointA;               // The line's start, half a height in from the quad's left end.
flat in vec2 pointB;               // The line's end, half a height in from the quad's right end.
flat in float inverseLineLengthSq; // 1 over the line's squared length, worked out once per corner.

uniform float edgeDist;      // Where the fade ends: the line's half-width. @range 0.05 0.5 @default 0.5
uniform float edgeSharpness; // The fade's width: larger is softer. @range 0.002 0.5 @default 0.03

out vec4 fragColor; // The pixel's red, green, blue and opacity.

const vec3 RED = vec3(1.0, 0.0, 0.0);
const vec3 GREEN = vec3(0.0, 1.0, 0.0);

void main() {
  // Red at the quad's left edge, green at its right edge.
  vec3 linearGradientColor = mix(RED, GREEN, textureCoord.x);
  // The arrow from A to the pixel.
  vec2 fromA = scaledTextureCoord - pointA;
  // The arrow from A to B.
  vec2 ab = pointB - pointA;
  // How far along AB the pixel lies: below 0 before A, above 1 past B.
  float share = dot(fromA, ab) * inverseLineLengthSq;
  // That share, held between 0 and 1.
  float t = clamp(share, 0.0, 1.0);
  // The point of the segment nearest to the pixel.
  vec2 projection = mix(pointA, pointB, t);
  // The distance to that point. It is never negative.
  float sigDist = distance(scaledTextureCoord, projection);
  // Where the fade begins.
  float fadeStart = edgeDist - max(edgeSharpness, 1e-4);
  // 1 before the fade, 0 after it.
  float opacity = 1.0 - smoothstep(fadeStart, edgeDist, sigDist);
  fragColor = vertexColor * vec4(linearGradientColor, opacity);
}
