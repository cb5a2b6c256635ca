fn again() { again(); } // error: recursive, which WGSL forbids

fn partial(a: bool) -> f32 {
    if a { return 1; }
} // error: can get here without a 'return'

fn endless() {
    loop {} // error: this loop has no way out
}

fn stray() {
    break; // error: must be inside a loop or a switch
}

@fragment fn main() -> @location(0) vec4f { return vec4f(); }
