uniform sampler2D source; // @texture "Buffer A" linear repeat
uniform float echo; // @default 3

void mainImage(out vec4 color, in vec2 pixel) {
    color = echo * texture(source, (pixel + vec2(20.5, 0.0)) / iResolution.xy);
}
