// What the close-ups of 2×2 quads share.

// The centre of the bottom left pixel in this pixel's quad.
vec2 firstOfQuad() {
  return 2.0 * floor(gl_FragCoord.xy / 2.0) + 0.5;
}

// A brightness from 0 to 1, tinted like a chessboard of quads and dim enough to write on.
vec4 tinted(float brightness) {
  ivec2 quad = ivec2(gl_FragCoord.xy) / 2;
  vec3 tint = (quad.x + quad.y) % 2 == 1 ? vec3(0.2, 0.38, 0.6) : vec3(0.42, 0.3, 0.58);
  return vec4(tint * (0.35 + 0.65 * brightness), 1.0);
}
