// Depths, and comparisons with them. A GPU need only weigh texels in 8 bits.
// size: 16 40
// within: 0.008
diagnostic(off, derivative_uniformity);

@group(0) @binding(0) var flat: texture_depth_2d; // @texture flat.png
@group(0) @binding(1) var layers: texture_depth_2d_array; // @texture layers.png
@group(0) @binding(2) var cube: texture_depth_cube; // @texture cube.png
@group(0) @binding(3) var less: sampler_comparison; // @sampler linear clamp less
@group(0) @binding(4) var greater: sampler_comparison; // @sampler nearest repeat greater-equal
@group(0) @binding(5) var near: sampler; // @sampler nearest repeat

@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let p = vec2f(at.x, at.y % 4);
    let uv = (p - vec2f(5.3, 0.7)) / vec2f(9, 2.5);
    let d = vec3f(sin(p.x * 0.9), p.y - 2, cos(p.x * 0.9)) + vec3f(0.03, 0.11, 0.07);
    let i = vec2u(p);
    switch u32(at.y) / 4 {
        case 0: { return vec4f(textureLoad(flat, i % 8, 0)); }
        case 1: { return vec4f(textureSample(flat, near, uv)); }
        case 2: { return vec4f(textureSampleLevel(layers, near, uv, i.x % 4, 0)); }
        case 3: { return textureGather(flat, near, uv); }
        case 4: { return vec4f(textureSampleCompare(flat, less, uv, 0.5)); }
        case 5: { return vec4f(textureSampleCompare(flat, greater, uv, 0.4, vec2(1, 2))); }
        case 6: { return vec4f(textureSampleCompareLevel(layers, less, uv, i.x % 4, 0.6)); }
        case 7: { return vec4f(textureSampleCompareLevel(cube, less, d * vec3(1, 0.3, 1), 0.5)); }
        case 8: { return textureGatherCompare(flat, less, uv, 0.5); }
        default: { return textureGatherCompare(layers, greater, uv, 1, 0.3, vec2(-1, 0)); }
    }
}
