#version 420 compatibility  // note: read as code for desktop OpenGL
layout(origin_upper_left) in vec4 gl_FragCoord;  // error: Fragscope cannot run 'origin_upper_left'
out vec4 color;
uniform float open[];  // error: cannot run an array whose size comes from its use
const float early = gl_FragCoord.x;  // warning: a strict driver refuses a 'const' outside a function
void main() {
    vec3 few = {1, 2};               // error: vec3 is made from 3 values, and this gives it 2
    vec2 wrong = {1, true};          // error: this value of the list must be float, not bool
    const float x = gl_FragCoord.x;
    x = 1;                           // error: 'x' is a constant and cannot be changed
    color.x = x.y;                   // error: float has no 'y', only x
    color.y = gl_PrimitiveID;        // error: Fragscope cannot run 'gl_PrimitiveID'
    color.z = gl_PrimitiveID;
    color.w = noise1(x);             // error: Fragscope cannot run 'noise1'
    color += gl_LightSource[int(x)].diffuse;  // error: an index into 'gl_LightSource' that is not a constant
    color = vec4(1);
    gl_FragColor = color;            // error: cannot use both 'color' and 'gl_FragColor'
}
