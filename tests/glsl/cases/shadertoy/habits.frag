// Habits of public shaders that Chromium accepts.
#define color 1.0
#define rgb(r, g, b) (vec3(r, g, b) / 255.0)
#define main notMain
#ifdef STANDALONE
void main() {}
#endif
float texture(vec2 p) { return p.x; }  // warning: some browsers refuse this name
float mix(int n) { return 0.5; }       // warning: some browsers refuse this name

void mainImage(out vec4 fragColor, vec2 pixel) {
    vec2 uv = (iChannel0, pixel / iResolution.xy);  // note: iChannel0 reads (0, 0, 0, 1)
    fragColor = texture(iChannel0, uv) + texture(uv) * mix(color, 0.0, mix(HW_PERFORMANCE));
}
