// Ridges: layers of noise, in Shadertoy's style.
#include <noise.glsl>

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 p = (fragCoord - vec2(0.5 * iResolution.x, 0.0)) / iResolution.y;
  vec3 haze = vec3(1.0, 0.76, 0.58);
  vec3 color = mix(haze, vec3(0.33, 0.42, 0.66), smoothstep(0.45, 1.1, p.y));
  float sun = length(p - vec2(0.2, 0.7));
  color += vec3(0.5, 0.35, 0.15) * exp(-6.0 * sun) + 0.3 * (1.0 - smoothstep(0.06, 0.064, sun));

  for (int layer = 0; layer < 5; layer++) {
    float near = float(layer) / 4.0;
    float along = p.x * (3.0 - 1.5 * near) + iTime * (0.02 + 0.15 * near);
    float height = 0.5 - 0.45 * near + 0.3 * fbm(vec2(along, 7.0 * float(layer)), 5);
    float below = smoothstep(0.0, 1.5 / iResolution.y, height - p.y);
    vec3 rock = mix(haze * 0.85, vec3(0.1, 0.08, 0.2), 0.2 + 0.8 * near);
    color = mix(color, rock + 0.2 * haze * (height - p.y), below);
  }
  fragColor = vec4(color, 1.0);
}
