float scale = iResolution.x;
void mainImage(out vec4 o, vec2 u) {
  o += u.xyxy / scale; // expect: 0.4375 0.3125 0.4375 1
}
