// Filters and mipmap levels. A GPU need only weigh texels in 8 bits, and a level's bytes are rounded.
// size: 16 72
// within: 0.008
diagnostic(off, derivative_uniformity);

@group(0) @binding(0) var flat: texture_2d<f32>; // @texture flat.png
@group(0) @binding(1) var layers: texture_2d_array<f32>; // @texture layers.png
@group(0) @binding(2) var solid: texture_3d<f32>; // @texture layers.png
@group(0) @binding(3) var row: texture_1d<f32>; // @texture row.png
@group(0) @binding(4) var cube: texture_cube<f32>; // @texture cube.png
@group(0) @binding(5) var cubes: texture_cube_array<f32>; // @texture cubes.png
@group(0) @binding(6) var soft: sampler; // @sampler linear repeat
@group(0) @binding(7) var edge: sampler; // @sampler linear clamp
@group(0) @binding(8) var levels: sampler; // @sampler mipmap mirror

@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let p = vec2f(at.x, at.y % 4);
    let uv = (p - vec2f(5.3, 0.7)) / vec2f(9, 2.5);
    let d = vec3f(sin(p.x * 0.9), p.y - 2, cos(p.x * 0.9)) + vec3f(0.03, 0.11, 0.07);
    let i = vec2u(p);
    switch u32(at.y) / 4 {
        case 0: { return textureSample(flat, soft, uv); }
        case 1: { return textureSample(flat, edge, uv, vec2(1, -2)); }
        case 2: { return textureSample(flat, levels, p / 32); }
        case 3: { return textureSample(flat, levels, p / vec2(4, 2) + 0.1); }
        case 4: { return textureSampleBias(flat, levels, p / vec2(8, 4) + 0.1, 2); }
        case 5: { return textureSampleLevel(flat, levels, uv, p.x / 4 - 0.625); }
        case 6: { return textureSampleGrad(flat, levels, uv, vec2(0.25, 0), vec2(0, 0.5)); }
        case 7: { return textureSampleGrad(flat, levels, uv, vec2(0), vec2(0), vec2(1, 1)); }
        case 8: { return textureSampleBaseClampToEdge(flat, soft, uv); }
        case 9: { return textureLoad(flat, i % vec2(4, 2), 1); }
        case 10: { return textureSample(row, soft, uv.x); }
        case 11: { return textureSample(layers, soft, uv, i.x / 3); }
        case 12: { return textureSampleLevel(layers, levels, uv, 2, 1); }
        case 13: { return textureSample(solid, edge, vec3(uv, p.x / 16)); }
        case 14: { return textureSampleLevel(solid, levels, vec3(uv, p.x / 16), 1); }
        case 15: { return textureSample(cube, soft, d * vec3(1, 0.3, 1)); }
        case 16: { return textureSampleLevel(cube, levels, d * vec3(0.2, 1, 0.2) + vec3(0, sign(d.y), 0), 1); }
        default: { return textureSample(cubes, edge, vec3(uv * 0.4, 1), i.x % 2); }
    }
}
