// Shadertoy code is highp, its channels included, except where it says otherwise.
#pragma fragscope channel 0 checker mipmap repeat
void mainImage(out vec4 color, in vec2 pixel) {
    float corner = pixel.x + 2048.0;                     // half: 2051.5
    float texel = texelFetch(iChannel0, ivec2(0), 8).r;  // half: 0.50196081399917603
    mediump float narrow = corner;                       // half: 2052
    color = vec4(1);
}
