struct Light { color: vec3f }
@group(0) @binding(0) var<uniform> light: Light;

fn half(x: f32) -> f32 { return x / 2; }

fn faults(x: f32, i: i32, v: vec3f) -> f32 {
    let a = x * i; // error: '*' cannot take f32 and i32; convert the right side with f32(…)
    let b: u32 = -1; // error: -1 does not fit in u32
    let c = vec4f(v); // error: vec4f needs 4 numbers, and this gives it 3
    let d = half(i); // error: the 'x' of 'half' must be an f32, and this is an i32
    let e = half(); // error: 'half' takes 1 argument, and this gives it 0
    let f = light.colour; // error: did you mean 'color'?
    let g = lihgt; // error: did you mean 'light'?
    let h = v.w; // error: a vec3f has only 3 components
    let fixed = 1.0;
    fixed = 2.0; // error: 'fixed' is a 'let', which cannot change; declare it with 'var'
    x = 1.0; // error: 'x' is a parameter, which cannot change
    light.color = v; // error: 'light' is read-only
    const j = x; // error: write 'let' instead
    let k = i / 0; // error: divided by a constant zero
    let l = 1h; // error: enable f16;
    sin(x); // error: the result of 'sin' must be used
    if x {} // error: a condition must be a bool
    switch i { case 0: {} } // error: a switch needs a default
    // A name whose declaration failed makes no second error.
    let m = a + c + g;
    return v; // error: what 'faults' returns must be an f32, and this is a vec3f
}

@fragment fn main() -> @location(0) vec4f { return vec4f(); }
