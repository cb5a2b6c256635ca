#version 400
// The values follow from GLSL 4.00, sections 4.1.10, 5.9 and 6.1.
struct Pair { float a; uint b; };
uniform Pair given = Pair(3, 4);
uniform float weights[2] = float[](1, 0.5f);
out vec4 color;
int which(float x) { return 1; }
int which(uint x, float y) { return 2; }
int which(float x, float y) { return 3; }
float halve(int n) { return n / 2; }
void main() {
    float wrong = 3 / 4;                    // expect: 0
    float right = 3.0 / 4;                  // expect: 0.75
    float late = 7 / 2 * 2.0;               // expect: 6
    vec2 mixed = ivec2(1, 3) / 2.0;         // expect: 0.5 1.5
    uint wrapped = -1;                      // expect: 4294967295
    bool less = -1 < 1u;                    // expect: 0
    float chosen = less ? 1 : 2.5;          // expect: 2.5
    chosen *= 2;                            // expect: 5
    float returned = halve(7);              // expect: 3
    ivec3 picked = ivec3(which(1), which(1u, 2), which(1.0, 2));  // expect: 1 2 3
    float whole = max(1, 2) / 4;            // expect: 0
    float real = max(1, 2.0) / 4;           // expect: 0.5
    vec2 turned = mat2(0, 1, -1, 0) * ivec2(2, 3);  // expect: -3 2
    float sum = given.a + given.b + weights[1];     // expect: 7.5
    color = vec4(wrong, right, 0, 1);       // expect: 0 0.75 0 1
}
