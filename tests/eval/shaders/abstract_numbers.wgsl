@fragment
fn shade(@builtin(position) place: vec4f) -> @location(0) vec4f {
    // An abstract number has 64 bits, and gets its type from its use.
    let large: u32 = kLarge / 2;          // expect: 3000000000
    let exact = f32(16777217.0 - 16777216.0);  // expect: 1
    let rounded = 16777217.0f - 16777216.0;    // expect: 0
    let whole = 7 / 2;                    // expect: 3
    let mixed = 7 / 2.0;                  // expect: 3.5
    let asFloat = kThree * place.w / 2;   // expect: 1.5
    let asUnsigned = kThree + 1u;         // expect: 4
    let pair: vec2f = vec2(kThree, 1) / 2;     // expect: 1 0
    let scaled = scale * twice;           // expect: 8
    {
        let kThree = kThree + 1;          // expect: 4
    }
    return vec4f(exact, rounded, mixed, asFloat);
}

const kLarge = kThree * 2000000000;
const kThree = 3;
override twice = scale * 2;
override scale: f32 = 2;
const_assert kLarge > 1 << 32;
