void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec3 col = vec3(0.0);                    // lit
    float light = 0.0;                       // lit
    col += vec3(1.0) * light;                // lit
    float unused = fragCoord.x;
    fragColor = vec4(col, 1.0);              // lit
}
