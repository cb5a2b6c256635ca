#version 300 es
#pragma fragscope vertex "leaning.vert"
#define SCALE 0.5
precision highp float;
uniform float time;
in vec2 place[2];
flat in int corner;
out vec4 color;

void main() {
  color = vec4(place[0] + SCALE * place[1].x, 0.2 * float(corner) + 0.1 * time, 1.0);
}
