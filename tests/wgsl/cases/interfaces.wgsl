@group(0) @binding(0) var<uniform> on: bool; // error: cannot hold a bool; use a u32

@vertex fn corner() -> @builtin(position) vec4f {
    return vec4f(dpdx(1.0)); // error: only a fragment stage can use 'dpdx'
}

@fragment fn main(
    uv: vec2f, // error: needs either a @location or a @builtin
    @location(1) id: u32, // error: add @interpolate(flat)
    @builtin(postion) at: vec4f, // error: did you mean 'position'?
) -> vec4f { // error: as in '-> @location(0) vec4f'
    return vec4f();
}
