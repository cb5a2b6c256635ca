#version 300 es
// A quad in the middle of the picture that can be turned and stretched.

uniform vec2 resolution;
uniform float turn;    // The quad's angle, in degrees. @range -180 180 1 @default 15
uniform float stretch; // The quad's width over its height. @range 0.5 3 0.05 @default 2

out vec2 textureCoord;
out vec2 scaledTextureCoord;
flat out float widthToHeightRatio;

const float HEIGHT = 1.0;

void main() {
  widthToHeightRatio = stretch;
  textureCoord = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  scaledTextureCoord = textureCoord * vec2(stretch, 1.0);

  float angle = radians(turn);
  mat2 rotation = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
  vec2 corner = rotation * ((textureCoord - 0.5) * vec2(stretch, 1.0) * HEIGHT);
  gl_Position = vec4(corner * resolution.y / resolution, 0.0, 1.0);
}
