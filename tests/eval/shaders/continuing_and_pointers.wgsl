var<private> ticks: i32;

fn tick() -> i32 {
    ticks++;
    return ticks;
}

fn double(p: ptr<function, i32>) { *p *= 2; }

@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
    var round = 0;
    var total = 0;
    loop {
        var fresh: i32;
        fresh += 10; // expect: 10; runs: 3
        if round == 1 { continue; }
        total += 1; // runs: 2
        continuing {
            total += fresh; // expect: 32
            round++;
            break if round >= i32(at.x) % 4;
        }
    }
    var grid = array(array(1, 2), array(3, 4));
    var row = 1;
    let cell = &grid[row][0];
    row = 0;
    double(cell);
    let after = grid; // expect: 1 2 6 4
    let inOrder = vec3(ticks, tick(), ticks); // expect: 0 1 1
    return vec4f(f32(total));
}
