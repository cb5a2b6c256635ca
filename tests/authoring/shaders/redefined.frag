// Macros that change further down must not reach the code that an export moves or adds.
#define RATE 0.2
float phase = RATE * iTime;
#undef RATE
#define RATE 0.0
in vec2 uv;
void inner(out vec4, vec2);
void mainImage(out vec4 color, vec2 pixel) { inner(color, pixel); color.rg *= 0.5; }
#define mainImage(color, pixel) inner(color, pixel)
void mainImage(out vec4 color, vec2 pixel) { color = vec4(uv, phase + RATE, 1.0); }
