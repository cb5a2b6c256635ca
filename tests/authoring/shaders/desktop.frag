#version 430 core
#define STRIPES 3
layout(location = 0) in vec2 uv;
layout(location = 1) uniform float gain = 3 / 4 + 0.5f, weights[] = float[](1, 0.25);
layout(binding = 0) uniform sampler2D image;
layout(location = 0) out vec4 color;
void main() {
    int cell = int(uv.x * STRIPES);
    color = vec4(gain * cell / 2, weights[1] * (cell + 1), uv.y, 1) + textureSize(image, 0).x / 100;
#if defined(GL_ES) || !defined(GL_core_profile) || __VERSION__ < 400
    color = vec4(0.0);
#endif
}
