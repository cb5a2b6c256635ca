#import bevy_pbr::forward_io::VertexOutput // note: Bevy
#import bevy_pbr::pbr_functions::apply_pbr_lighting // error: 'bevy_pbr::pbr_functions::apply_pbr_lighting' is not supplied here
#import game::noise::simplex // warning: leaving out 'game::noise::simplex'

@fragment fn fragment(in: VertexOutput) -> @location(0) vec4f {
    return apply_pbr_lighting(in.uv) + bevy_render::maths::PI + bevy_render::maths::powsafe; // error: 'bevy_render::maths::powsafe' is not supplied here
}
