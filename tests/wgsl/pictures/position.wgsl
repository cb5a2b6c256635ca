// Where a pixel is, and which way derivatives point. The frame's height is odd, so that quads counted
// from its top are not those counted from its bottom. `slope` is the same in both.
// size: 6 5
// within: 0

@fragment fn main(@builtin(position) at: vec4f, @builtin(front_facing) isFront: bool) -> @location(0) vec4f {
    let slope = 3 * at.x - 7 * at.y;
    let plain = vec4f(dpdx(slope), dpdy(slope), fwidth(slope), f32(isFront));
    let coarse = vec4f(dpdxCoarse(slope), dpdyCoarse(at.xy), fwidthCoarse(slope));
    let fine = vec4f(dpdxFine(at.xy), dpdyFine(slope), fwidthFine(slope));
    return array(at, plain, coarse, fine)[u32(at.x) % 4];
}
