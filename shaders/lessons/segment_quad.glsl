// The vertex stage of the line lessons: a quad that just fits a segment with round ends.
#include "view.glsl"

uniform vec2 handleA; // One end of the line. @handle view "A" @default -0.72 -0.45
uniform vec2 handleB; // The other end. @handle view "B" @default 0.72 0.35

out vec4 vertexColor;
out vec2 textureCoord;
out vec2 scaledTextureCoord;
flat out float widthToHeightRatio;
flat out vec2 pointA;
flat out vec2 pointB;
flat out float lineLengthSq;
flat out float inverseLineLengthSq;

// `height` is the line's full width. `headroom` adds that many more heights above the line.
void placeQuad(float height, float headroom) {
  height = max(height, 1e-4);
  float span = distance(handleA, handleB);
  // A line of no length has no direction: any will do.
  vec2 along = span > 1e-6 ? (handleB - handleA) / span : vec2(1.0, 0.0);
  vec2 across = vec2(-along.y, along.x);

  widthToHeightRatio = (span + height) / height;
  pointA = vec2(0.5, 0.5);
  pointB = vec2(widthToHeightRatio - 0.5, 0.5);
  lineLengthSq = dot(pointB - pointA, pointB - pointA);
  inverseLineLengthSq = 1.0 / max(lineLengthSq, 1e-8);

  vertexColor = vec4(1.0);
  textureCoord = vec2(gl_VertexID & 1, gl_VertexID >> 1) * vec2(1.0, 1.0 + headroom);
  scaledTextureCoord = textureCoord * vec2(widthToHeightRatio, 1.0);

  vec2 fromA = (scaledTextureCoord - pointA) * height;
  gl_Position = pointSpaceFromPlane(handleA + fromA.x * along + fromA.y * across);
}
