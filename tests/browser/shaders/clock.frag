void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  float now = iTime;
  vec4 mouse = iMouse;
  fragColor = vec4(fract(now), 0.0, 1.0, 1.0);
}
