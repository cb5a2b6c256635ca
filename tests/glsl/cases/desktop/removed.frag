#version 450  // note: read as code for desktop OpenGL
varying vec2 uv;  // warning: 'varying' is not in the core profile of GLSL 4.50
layout(set = 0, binding = 0) uniform sampler2D image;  // note: has no image
void main() {
    vec4 texel = texture2D(image, uv);  // warning: 'texture2D' is not in the core profile
    texel *= gl_Color;                  // warning: 'gl_Color' is not in the core profile
    texel.xy += gl_FragCoord.xy;        // warning: Vulkan counts gl_FragCoord from the top
    gl_FragColor = texel;               // warning: 'gl_FragColor' is not in the core profile
}
