#pragma fragscope channel 0 "Buffer A" nearest

// A NaN is born in pixel 10, 20 of frame 5, and spreads a pixel to the right in each frame.
void mainImage(out vec4 color, in vec2 pixel) {
    ivec2 here = ivec2(pixel);
    float own = texelFetch(iChannel0, here, 0).r;
    float left = texelFetch(iChannel0, max(here - ivec2(1, 0), 0), 0).r;
    float gap = distance(vec3(here, iFrame), vec3(10, 20, 5));
    float feed = sin(gap) / gap;
    color = vec4(0.45 * (own + left) + 0.05 * feed, 0.0, 0.0, 1.0);
}
