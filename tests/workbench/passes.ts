// A shader whose buffer counts frames, and the frames in which A is down.

export const COUNTER = {
  'm.frag': `#pragma fragscope common "shared.glsl"
#pragma fragscope pass "Buffer A" "count.frag"
#pragma fragscope channel 0 "Buffer A" nearest
void mainImage(out vec4 color, in vec2 pixel) {
  float count = texelFetch(iChannel0, ivec2(pixel), 0).x;
  float held = texelFetch(iChannel0, ivec2(pixel), 0).y;
  color = vec4(count / 255.0, iMouse.x / iResolution.x, 0.4, 1.0);
}
`,
  'count.frag': `#pragma fragscope channel 0 "Buffer A" nearest
#pragma fragscope channel 1 keyboard
void mainImage(out vec4 color, in vec2 pixel) {
  vec4 last = texelFetch(iChannel0, ivec2(pixel), 0);
  float count = last.x + STEP;
  float held = last.y + texelFetch(iChannel1, ivec2(65, 0), 0).x;
  color = vec4(count, held, 0.0, 0.0);
}
`,
  'shared.glsl': '#define STEP 1.0\n',
};
