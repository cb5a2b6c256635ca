// Stripes, by W. Weaver.
struct Cloth {
  tint: vec3f, // @default 0.9 0.4 0.2
  time: f32,
}
@group(0) @binding(0) var<uniform> cloth: Cloth;

@fragment
fn main(@builtin(position) at: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
  let stripe = i32(at.y / 4 - 3) % 3;
  return vec4f(select(cloth.tint, vec3f(uv, 0.2 * cloth.time), stripe > 0), 1);
}
