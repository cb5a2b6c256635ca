@fragment
fn shade() -> @location(0) vec4f {
    var i = 0;
    var odd = 0;
    var total = 0;
    loop {
        const kStep = 1;
        let twice = i * 2;                 // runs: 5
        if i % 2 == 0 { continue; }
        odd += 1;                          // runs: 2
        continuing {
            total += twice;                // expect: 20
            i += kStep;                    // runs: 5
            break if i >= 5;               // expect: 1
        }
    }
    var inner = 0;
    for (var row = 0u; row < 3u; row++) {
        var column = 0u;
        loop {
            var fresh: i32;
            fresh += 1;                    // expect: 1
            if column > row { break; }
            switch column {
                case 1u: { continue; }
                default: { inner += 1; }   // expect: 4
            }
            continuing { column++; }       // runs: 6
        }
    }
    return vec4f(f32(odd), f32(total), f32(inner), 1);  // expect: 2 20 4 1
}
