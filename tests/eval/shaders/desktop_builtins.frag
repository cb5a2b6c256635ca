#version 450
// The values follow from GLSL 4.50, sections 4.1.11, 5.5, 8.3, 8.4 and 8.8.
struct Pair { float a; ivec2 b; };
uniform int zero;
out vec4 color;
void main() {
    Pair pairs[] = {{1, {2, 3}}, Pair(4, ivec2(5, 6)),};  // expect: 1 2 3 4 5 6
    mat2 turn = {{0, 1}, vec2(-1, 0)};                    // expect: 0 1 -1 0
    const float computed = zero + 2;                      // expect: 2
    vec3 spread = computed.xxx;                           // expect: 2 2 2
    ivec2 sizes = ivec2(spread.length(), mat4x2(1).length());  // expect: 3 4
    float fused = fma(computed, 3, 1);                    // expect: 7
    ivec3 exponent;
    vec3 fraction = frexp(vec3(8, -0.75, zero), exponent);  // expect: 0.5 -0.75 0
    ivec3 powers = exponent;                              // expect: 4 0 0
    vec2 scaled = ldexp(vec2(0.5, 3), ivec2(4, zero - 1));  // expect: 8 1.5
    ivec2 some = mix(ivec2(1, 2), ivec2(3, 4), bvec2(zero, 1));  // expect: 1 4
    ivec3 signs = bitfieldExtract(ivec3(0xF0, 0x70, -1), 4, zero + 4);  // expect: -1 7 -1
    uvec2 plain = uvec2(bitfieldExtract(0xF0u, 4, 4), bitfieldExtract(0xF0u, 4, zero));  // expect: 15 0
    ivec2 put = ivec2(bitfieldInsert(0xFF, 0x12, 4, 4), bitfieldInsert(1, 77, zero, 32));  // expect: 47 77
    uint reversed = bitfieldReverse(0x60000000u + zero);  // expect: 6
    ivec3 counts = bitCount(ivec3(zero, 7, -1));          // expect: 0 3 32
    ivec3 lowest = findLSB(ivec3(zero, 12, -2));          // expect: -1 2 1
    ivec4 highest = findMSB(ivec4(zero, 12, -1, -5));     // expect: -1 3 -1 2
    int top = findMSB(0x80000000u + zero);                // expect: 31
    uvec2 over;
    uvec2 total = uaddCarry(uvec2(0xFFFFFFFFu, 1), uvec2(3), over);  // expect: 2 4
    uvec2 carried = over;                                 // expect: 1 0
    uvec2 rest = usubBorrow(uvec2(5, 1), uvec2(2), over) & 255u;  // expect: 3 255
    uvec2 borrowed = over;                                // expect: 0 1
    uint bytes = packUnorm4x8(vec4(1, 0.2, zero, -1));    // expect: 13311
    uint signedBytes = packSnorm4x8(vec4(-1, 1, zero, 0));  // expect: 32641
    vec4 back = unpackUnorm4x8(0xFF000033u + zero);       // expect: 0.2 0 0 1
    vec4 signedBack = unpackSnorm4x8(0x7F0080u + zero);   // expect: -1 0 1 0
    color = vec4(dFdxFine(gl_FragCoord.x), dFdyCoarse(gl_FragCoord.y * 2), 0, 1);  // expect: 1 2 0 1
}
