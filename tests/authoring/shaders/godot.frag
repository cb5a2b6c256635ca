shader_type canvas_item;

uniform vec4 ink : source_color = vec4(1, 0.5, 0, 1);

void fragment() {
    vec2 place = FRAGCOORD.xy * SCREEN_PIXEL_SIZE;
    COLOR = vec4(ink.rgb * UV.y + place.x * fract(TIME), 1);
}
