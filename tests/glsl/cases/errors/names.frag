#version 300 es
precision highp float;
out vec4 color;
struct Light { vec3 direction; float power; };
uniform Light light;
void main() {
    float radius = 0.5;
    float a = raduis;               // error: there is no variable named 'raduis'; did you mean 'radius'?
    a = raduis;
    a = smoothStep(0.0, 1.0, a);    // error: did you mean 'smoothstep'?
    a = gl_fragCoord.x;             // error: did you mean 'gl_FragCoord'?
    a = light.powr;                 // error: Light has no member 'powr'; did you mean 'power'?
    flaot b = 1.0;                  // error: there is no type named 'flaot'; did you mean 'float'?
    a = b;
    a = lerp(0.0, 1.0, a);          // error: in GLSL ES, write mix
    float3 c;                       // error: in GLSL ES, write vec3
    a = u_time;                     // error: add 'uniform float u_time;'
    a = sdCircle(vec2(a), 1.0);     // error: add '#include <sdf2d.glsl>'
    a = later();                    // error: 'later' is used before it is declared
    a = sin;                        // error: 'sin' is a function
    a = radius(2.0);                // error: here 'radius' is a variable
    float radius;                   // error: 'radius' is already declared in this scope
    float sample;                   // error: 'sample' is a reserved word; choose another name
    float gl_Mine;                  // error: names that start with 'gl_'
    float smooth;                   // error: 'smooth' is a keyword
}
float later() { return 1.0; }
