uniform float lift; // @default 0.5

void mainCubemap(out vec4 color, in vec2 pixel, in vec3 origin, in vec3 direction) {
    color = vec4(lift + 0.5 * direction, 1.0);
}
