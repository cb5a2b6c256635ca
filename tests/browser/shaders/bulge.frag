#version 300 es
#pragma fragscope vertex "bulge.vert"
#pragma fragscope mesh sphere
precision highp float;
in vec3 vNormal;
out vec4 color;
void main() {
  vec3 way = normalize(vNormal);
  color = vec4(0.5 + 0.5 * way, 1.0);
}
