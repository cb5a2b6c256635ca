// Holds how much of three inks lies on each pixel. It reads its own last frame.
#pragma fragscope channel 0 "Buffer A"

uniform float current; // How fast the water flows. @range 0 3 @default 1
uniform float keep;    // The share of the ink that stays in each frame. @range 0.95 1 @default 0.997

vec2 flowAt(vec2 p) {
  return vec2(sin(4.0 * p.y + 0.3 * iTime), cos(3.0 * p.x - 0.2 * iTime));
}

float drop(vec2 p, vec2 center) {
  return 1.0 - smoothstep(0.04, 0.07, distance(p, center));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 p = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
  vec2 upstream = fragCoord - 0.003 * current * iResolution.y * flowAt(p);
  vec3 ink = keep * texture(iChannel0, upstream / iResolution.xy).rgb;

  if (iFrame == 0) {
    float radius = length(p * vec2(0.8, 1.0) + 0.15 * flowAt(1.5 * p));
    vec3 rings = sin(14.0 * radius + vec3(0.0, 2.1, 4.2));
    ink = 0.8 * smoothstep(0.4, 1.0, rings) * (1.0 - smoothstep(0.5, 1.0, radius));
  }
  ink.r = max(ink.r, drop(p, vec2(-0.8, 0.4 * sin(0.7 * iTime))));
  ink.b = max(ink.b, drop(p, vec2(0.8, 0.4 * cos(0.5 * iTime))));
  if (iMouse.z > 0.0) {
    vec2 brush = (2.0 * iMouse.xy - iResolution.xy) / iResolution.y;
    ink.g = max(ink.g, drop(p, brush));
  }
  fragColor = vec4(ink, 1.0);
}
