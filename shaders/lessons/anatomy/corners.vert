#version 300 es
// A quad whose four corners are dragged and coloured one by one.

uniform vec2 corner0; // @handle clip "0" @default -0.7 -0.72
uniform vec2 corner1; // @handle clip "1" @default 0.62 -0.6
uniform vec2 corner2; // @handle clip "2" @default -0.55 0.66
uniform vec2 corner3; // @handle clip "3" @default 0.72 0.74
uniform vec3 color0;  // @color @default 1 0 0
uniform vec3 color1;  // @color @default 0 1 0
uniform vec3 color2;  // @color @default 0 0 1
uniform vec3 color3;  // @color @default 1 1 1

out vec4 vertexColor;
out vec2 textureCoord;

void main() {
  vec2 corners[4] = vec2[](corner0, corner1, corner2, corner3);
  vec3 colors[4] = vec3[](color0, color1, color2, color3);
  gl_Position = vec4(corners[gl_VertexID], 0.0, 1.0);
  vertexColor = vec4(colors[gl_VertexID], 1.0);
  textureCoord = vec2(gl_VertexID & 1, gl_VertexID >> 1);
}
