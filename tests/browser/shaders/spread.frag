#pragma fragscope pass "Buffer A" "spread_buffer.frag"
#pragma fragscope channel 0 "Buffer A" nearest

void mainImage(out vec4 color, in vec2 pixel) {
    float heat = texelFetch(iChannel0, ivec2(pixel), 0).r;
    color = vec4(heat, 0.2, 0.4, 1.0);
}
