#pragma fragscope pass "Cube A" "faces.frag"
#pragma fragscope channel 0 "Cube A"

void mainImage(out vec4 color, in vec2 pixel) {
    vec2 turn = pixel / iResolution.xy * vec2(6.28, 3.14);
    color = texture(iChannel0, vec3(sin(turn.y) * cos(turn.x), cos(turn.y), sin(turn.y) * sin(turn.x)));
}
