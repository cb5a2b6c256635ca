#pragma fragscope channel 0 noise nearest clamp
#pragma fragscope channel 1 checker replaces "a video"
uniform float iTime;
vec4 fog(sampler3D volume) { return texture(volume, vec3(iTime)); }
void mainImage(out vec4 color, in vec2 pixel) {
    color = texture(iChannel0, pixel);
    color += texture(iChannel1, pixel);  // note: iChannel1 reads 'checker', a stand-in for a video
    color += texture(iChannel2, vec3(pixel, 1));  // note: add '#pragma fragscope channel 2 forest'
    color += fog(iChannel3);  // note: iChannel3 reads (0, 0, 0, 1)
}
