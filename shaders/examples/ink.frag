// Ink: a buffer that remembers. Stir it with the mouse, and scrub back through its frames.
#pragma fragscope pass "Buffer A" "ink_buffer.frag"
#pragma fragscope channel 0 "Buffer A"

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec3 ink = texture(iChannel0, fragCoord / iResolution.xy).rgb;
  vec3 paper = vec3(0.97, 0.95, 0.9);
  // Each ink takes away some of the light that the paper gives back.
  vec3 taken = ink.r * vec3(2.6, 1.3, 0.5) + ink.g * vec3(0.2, 1.9, 1.5) + ink.b * vec3(0.1, 0.5, 2.4);
  fragColor = vec4(paper * exp(-taken), 1.0);
}
