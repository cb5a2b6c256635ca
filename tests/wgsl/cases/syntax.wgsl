struct Old { a: f32; b: f32; } // error: members are separated by ',', not ';'

fn faults() {
    let a = 1.0 // error: expected ';'
    let b = (2.0; // error: expected ')'
    let target = 3.0; // error: 'target' is a reserved word
    let c = 017; // error: WGSL has no octal numbers
    let d: i32 = 0.5; // error: must be an i32
}

@fragment fn main() -> @location(0) vec4f { return vec4f(); }
