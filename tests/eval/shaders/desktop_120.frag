#version 120
// GLSL 1.20 has these built-ins for floats alone. OpenGL 2.1 gives the state its first values.
void main() {
    float real = max(1, 2) / 4;                 // expect: 0.5
    vec4 first = gl_LightSource[0].diffuse;     // expect: 1 1 1 1
    vec4 second = gl_LightSource[1].diffuse;    // expect: 0 0 0 1
    float cutoff = gl_LightSource[1].spotCutoff;  // expect: 180
    vec4 same = gl_TextureMatrix[0] * vec4(1, 2, 3, 4);  // expect: 1 2 3 4
    gl_FragColor = gl_Color;                    // expect: 1 1 1 1
}
