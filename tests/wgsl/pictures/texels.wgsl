// Texels and sizes, which no filter touches.
// size: 16 92
// within: 0.000001
diagnostic(off, derivative_uniformity);

@group(0) @binding(0) var flat: texture_2d<f32>; // @texture flat.png
@group(0) @binding(1) var signed: texture_2d<i32>; // @texture flat.png
@group(0) @binding(2) var layers: texture_2d_array<u32>; // @texture layers.png
@group(0) @binding(3) var solid: texture_3d<f32>; // @texture layers.png
@group(0) @binding(4) var row: texture_1d<f32>; // @texture row.png
@group(0) @binding(5) var cubes: texture_cube_array<f32>; // @texture cubes.png
@group(0) @binding(6) var cube: texture_cube<f32>; // @texture cube.png
@group(0) @binding(7) var stored: texture_storage_2d<rgba8unorm, read>; // @texture flat.png
@group(0) @binding(8) var many: texture_multisampled_2d<f32>; // @texture flat.png
@group(0) @binding(9) var near: sampler; // @sampler nearest repeat
@group(0) @binding(10) var edge: sampler; // @sampler nearest clamp
@group(0) @binding(11) var back: sampler; // @sampler nearest mirror

@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let p = vec2f(at.x, at.y % 4);
    let uv = (p - vec2f(5.3, 0.7)) / vec2f(9, 2.5);
    let d = vec3f(sin(p.x * 0.9), p.y - 2, cos(p.x * 0.9)) + vec3f(0.03, 0.11, 0.07);
    let i = vec2u(p);
    switch u32(at.y) / 4 {
        case 0: { return textureLoad(flat, i % 8, 0); }
        case 1: { return vec4f(textureLoad(signed, vec2i(i % 8), 0)); }
        case 2: { return vec4f(textureLoad(layers, i % 4, i.x / 4, 0)); }
        case 3: { return textureLoad(solid, vec3(i % 4, i.x / 4), 0); }
        case 4: { return textureLoad(row, i.x % 8, 0); }
        case 5: { return textureLoad(stored, i % 8); }
        case 6: { return vec4f(vec4(textureDimensions(flat), textureDimensions(flat, i.x % 4))); }
        case 7: { return vec4f(vec4(textureDimensions(solid, 1), textureDimensions(row))); }
        case 8: { return vec4f(vec4(textureDimensions(cubes), textureDimensions(many))); }
        case 9: { return vec4f(vec4(textureNumLayers(layers), textureNumLayers(cubes), textureNumSamples(many), 0)); }
        case 10: { return vec4f(vec4(textureNumLevels(flat), textureNumLevels(solid), textureNumLevels(cube), textureNumLevels(row))); }
        case 11: { return textureSampleLevel(flat, near, uv, 0); }
        case 12: { return textureSampleLevel(flat, edge, uv, 0, vec2(-3, 1)); }
        case 13: { return textureSampleLevel(flat, back, uv, 0); }
        case 14: { return textureSample(row, back, uv.x); }
        case 15: { return textureSampleLevel(solid, near, vec3(uv, uv.x * 0.7), 0, vec3(1, -1, 2)); }
        case 16: { return textureSampleLevel(cube, near, d, 0); }
        case 17: { return textureSampleLevel(cubes, near, d, i.x % 3, 0); }
        case 18: { return textureGather(1, flat, near, uv); }
        case 19: { return textureGather(3, flat, edge, uv, vec2(2, -1)); }
        case 20: { return vec4f(textureGather(0, signed, back, uv)); }
        case 21: { return vec4f(textureGather(2, layers, near, uv, i32(i.x) / 2 - 2)); }
        default: { return textureGather(0, cube, near, d * vec3(1, 0.3, 1)); }
    }
}
