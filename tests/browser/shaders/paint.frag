#pragma fragscope pass "Buffer A" "paint_buffer.frag"
#pragma fragscope channel 0 "Buffer A" nearest

void mainImage(out vec4 color, in vec2 pixel) {
    vec4 kept = texelFetch(iChannel0, ivec2(pixel), 0);
    color = vec4(kept.r, kept.g / 255.0, kept.b / 255.0, 1.0);
}
