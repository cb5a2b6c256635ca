// A vertex stage: which way is up, which side is the front, what is clipped, and how outputs are
// blended. No pixel's centre is on an edge, and the corners need no rounding.
// size: 16 16
// #pragma fragscope mesh 9
// within: 0.0001

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) blended: f32,
    @location(1) @interpolate(linear) onScreen: f32,
    @location(2) @interpolate(flat) first: u32,
}

// The second is wound the other way, and part of the third is nearer than z = 0.
const CORNERS = array(
    vec4f(-1, 1, 0.25, 1), vec4f(-1, 0, 0.5, 2), vec4f(1, 1, 0.75, 4),
    vec4f(1, 0.375, 0.5, 1), vec4f(1, -0.25, 0.125, 1), vec4f(-0.25, -0.25, 0.5, 2),
    vec4f(-1, -1, -0.5, 1), vec4f(1, -1, 0.5, 1), vec4f(1, -0.5, 0.5, 1),
);

@vertex fn place(@builtin(vertex_index) index: u32) -> Corner {
    let corner = CORNERS[index];
    return Corner(vec4f(corner.xyz * corner.w, corner.w), f32(index), f32(index), index);
}

@fragment fn paint(in: Corner, @builtin(front_facing) isFront: bool) -> @location(0) vec4f {
    if u32(in.position.x) % 2 == 0 {
        return in.position;
    }
    return vec4f(in.blended, in.onScreen, f32(in.first), f32(isFront));
}
