// Where WGSL differs from GLSL. The frame is 18 pixels high.
enable f16;

@group(0) @binding(0) var<storage> weights: array<f32>; // @length 5
override gain = 2.5;

@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let place = at.xy; // expect: 3.5 12.5
    let zero = i32(at.x) - i32(at.x);
    let quotient = 7 / (zero + 2); // expect: 3
    let remainder = (zero - 7) % 3; // expect: -1
    let left = (f32(zero) - 0.5) % 2; // expect: -0.5
    let shifted = 1u << u32(zero + 33); // expect: 2
    let bounded = u32(f32(zero) - 5); // expect: 0
    let exact = f32(0.1 + 1e10 - 1e10 > 0.09); // expect: 1
    let count = arrayLength(&weights); // expect: 5
    let scaled = gain * 2; // expect: 5
    let coarse = f16(zero) + 2048h + 1h + 1h; // expect: 2048
    let third = (f16(zero) + 1) / 3; // expect: 0.333251953
    return vec4f(place, left, 1);
}
