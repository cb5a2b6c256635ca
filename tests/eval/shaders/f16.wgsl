// Binary16 has 11 bits: above 2048 it steps by 2, and near 0.1 by 2^-14.
enable f16;

struct Pair { small: f16, wide: f32 }
const kTenth = 0.1h;
const kSum = 2048h + 1h + 1h;

fn third(x: f16) -> f16 { return x / 3; }

@fragment
fn shade(@builtin(position) place: vec4f) -> @location(0) vec4f {
    let one = f16(place.w);
    let tenth = kTenth * one;             // expect: 0.0999755859375
    let folded = kSum;                    // expect: 2048
    var sum = 2048h;
    sum += one;                           // expect: 2048
    sum = sum + one + one;                // expect: 2048
    sum += one + one;                     // expect: 2050
    let narrowed = f16(0.1 * place.w);    // expect: 0.0999755859375
    let part = third(one);                // expect: 0.333251953125
    let root = sqrt(vec2h(2, 4) * one);   // expect: 1.4140625 2
    let pair = Pair(part, 0.1);           // expect: 0.333251953125 0.1
    return vec4f(f32(tenth), f32(pair.small), f32(root.x), f32(narrowed + folded - sum));
}
