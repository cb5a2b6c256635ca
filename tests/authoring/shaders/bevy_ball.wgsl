#import bevy_pbr::{forward_io::VertexOutput, mesh_view_bindings::{globals, view}}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4f {
  let toEye = normalize(view.world_position - in.world_position.xyz);
  return vec4f(dot(normalize(in.world_normal), toEye), in.uv.y, 0.2 * globals.time, 1);
}
