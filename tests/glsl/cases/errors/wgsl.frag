@fragment
fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {  // error: this is WGSL
    let x: f32 = p.x;
    return vec4f(x, 0.0, 0.0, 1.0);
}
