#version 300 es
// A circle, measured in Screen Space.
#pragma fragscope vertex "circle.vert"
precision highp float;

in vec4 vertexColor;  // The colour given to the quad's corners.
flat in vec2 pointA;  // The circle's centre, in pixels.
flat in float radius; // The circle's radius, in pixels.

uniform float edgeDist;      // Where the fade ends, as a share of the radius. @range 0.1 1 @default 1
uniform float edgeSharpness; // The fade's width: larger is softer. @range 0.005 1 @default 1

out vec4 fragColor; // The pixel's red, green, blue and opacity.

void main() {
  // The pixel's position in Screen Space.
  vec4 pos = gl_FragCoord;
  // Just the x and y of that position.
  vec2 p = pos.xy;
  // The distance to the centre, in pixels.
  float distA = distance(p, pointA);
  // That distance as a share of the radius. It is never negative.
  float sigDist = distA / radius;
  // Where the fade begins. It has to stay short of where the fade ends.
  float fadeStart = edgeDist - max(edgeSharpness, 1e-4);
  // 1 before the fade, 0 after it.
  float opacity = 1.0 - smoothstep(fadeStart, edgeDist, sigDist);
  fragColor = vec4(vertexColor.rgb, vertexColor.a * opacity);
}
