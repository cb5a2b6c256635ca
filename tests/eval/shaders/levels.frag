#version 300 es
precision highp float;
precision highp int;
uniform sampler2D image; // @texture noise
out vec4 color;

// In divergent flow, a level depends on lanes that are idle. No kind of run may change it.
vec2 bent(vec2 at) {
    if (at.x > 0.2) return at * at;
    return at.yx;
}

void main() {
    vec2 p = gl_FragCoord.xy;
    vec2 corners[3] = vec2[](p / 40.0, p.yx / 90.0, vec2(0.3));
    vec2 at = p / 50.0;
    color = vec4(0);
    for (int i = 0; i < int(p.x + p.y) % 4 + 3; i++) {
        vec2 moved = bent(at) + corners[(i + int(p.y)) % 3];
        at += 0.01 * p.x;
        if (i == 5) break;
        color += texture(image, moved); // hazard: divergent-derivative
    }
    if (p.x < 3.0 || p.y > 8.0) {
        float scale = p.y > 11.0 ? 2.0 * p.x : 3.0;
        color += texture(image, at * scale) * texture(image, color.xy).x;
    }
}
