// Two buffers and Common. Buffer A is read in three ways.
#pragma fragscope common "shared.glsl"
#pragma fragscope pass "Buffer A" "drift.frag"
#pragma fragscope pass "Buffer B" "echo.frag"
#pragma fragscope channel 0 "Buffer A" mipmap
#pragma fragscope channel 1 "Buffer B" nearest

void mainImage(out vec4 color, in vec2 pixel) {
    vec2 uv = pixel / iChannelResolution[0].xy;
    color.r = 0.1 * gain * textureLod(iChannel0, uv, 2.0).x;
    color.g = 0.02 * texture(iChannel1, uv).w;
    color.b = fract(texture(iChannel1, uv).x);
}
