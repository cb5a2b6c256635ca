// Each pixel's colour spells its coordinates.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  ivec2 pixel = ivec2(fragCoord);
  fragColor = vec4(pixel.x % 256, pixel.y % 256, pixel.x / 256 * 16 + pixel.y / 256, 255) / 255.0;
}
