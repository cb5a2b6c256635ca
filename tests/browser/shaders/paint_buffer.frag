#pragma fragscope channel 0 "Buffer A" nearest
#pragma fragscope channel 1 "keyboard" nearest

// Red is where the mouse has been, green counts frames, and blue counts those with K down.
void mainImage(out vec4 color, in vec2 pixel) {
    vec4 last = texelFetch(iChannel0, ivec2(pixel), 0);
    float brush = iMouse.z > 0.0 && distance(pixel, iMouse.xy) < 6.0 ? 1.0 : 0.0;
    float count = last.g + 1.0;
    float held = last.b + texelFetch(iChannel1, ivec2(75, 0), 0).r;
    color = vec4(max(last.r, brush), count, held, 1.0);
}
