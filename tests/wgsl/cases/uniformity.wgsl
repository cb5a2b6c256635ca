@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var way: sampler;

@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
    if at.x > 8 {
        return textureSample(image, way, at.xy); // error: use textureSampleLevel
    }
    return vec4f();
}
