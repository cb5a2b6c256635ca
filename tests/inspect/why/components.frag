#version 300 es
precision highp float;
out vec4 o;
struct Pair { float kept; float dropped; };
void main() {
    float a = 1.0;                           // lit
    float b = 2.0;
    float c = 3.0;                           // lit
    vec3 v = vec3(a, b, c);                  // lit
    v.y = 4.0;
    vec3 turned = abs(v.zyx) * 2.0;          // lit
    Pair pair = Pair(turned.x, b);           // lit
    pair.dropped += 1.0;
    mat2 m = mat2(turned.z, b, 0.5, b);      // lit
    vec2 product = m * vec2(1.0);            // lit
    float crossed = cross(vec3(b, 1, 1), vec3(1)).x;  // lit
    o = vec4(pair.kept, product.x, crossed, 1);       // lit
}
