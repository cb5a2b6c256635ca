#version 300 es
// Stretches a unit square over one piece of the thread, with room for its round ends.
#include "thread.glsl"

in vec2 position; // A corner of the square: x picks the end, and y the side.
uniform float halfWidth; // Half the thread's width, in pixels. @range 1 12 0.5 @default 3
flat out vec2 pointA, pointB;
flat out float share;

void main() {
  vec4 clipA = joint(gl_InstanceID);
  vec4 clipB = joint(gl_InstanceID + 1);
  pointA = pixelOf(clipA);
  pointB = pixelOf(clipB);
  vec2 along = pointA == pointB ? vec2(1.0, 0.0) : normalize(pointB - pointA);
  vec2 side = 2.0 * position - 1.0;
  // From the end to this corner, in pixels.
  vec2 offset = halfWidth * (side.x * along + side.y * vec2(-along.y, along.x));
  gl_Position = position.x < 0.5 ? clipA : clipB;
  gl_Position.xy += 2.0 * offset / resolution * gl_Position.w;
  share = float(gl_InstanceID) / float(PIECES);
}
