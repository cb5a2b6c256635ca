#pragma fragscope channel 0 "Buffer A" nearest

void mainImage(out vec4 color, in vec2 pixel) {
    if (iFrame > 2 && pixel.y < 4.0) discard;
    color = texelFetch(iChannel0, ivec2(pixel), 0) + gain * ramp(pixel) + iTime;
    color += 0.1 * texture(iChannel1, pixel / iResolution.xy).w;
}
