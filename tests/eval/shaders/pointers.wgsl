struct Hit { distance: f32, colors: array<vec3f, 2> }
var<private> calls = 0;

fn next() -> i32 {
    calls++;
    return calls;
}
fn nearer(hit: ptr<function, Hit>, distance: f32) {
    (*hit).distance = min(hit.distance, distance);
}
fn bump(x: ptr<function, i32>) -> i32 {
    *x += 10;
    return *x;
}
fn read(x: ptr<function, i32>, unused: i32) -> i32 { return *x; }

@fragment
fn shade() -> @location(0) vec4f {
    var hit = Hit(9, array(vec3f(), vec3f(1)));
    nearer(&hit, 2);
    let distance = hit.distance;          // expect: 2

    // A pointer keeps the element that it was made for.
    var at = 0;
    let color = &hit.colors[at];
    at = 1;
    color.g = 0.5;                        // expect: 2 0 0.5 0 1 1 1

    // Operands are evaluated from left to right.
    var x = 1;
    let early = x + bump(&x);             // expect: 12
    let late = bump(&x) + x;              // expect: 42
    let pointed = read(&x, bump(&x));     // expect: 31
    let three = vec3(calls, next(), calls);  // expect: 0 1 1

    // The place comes before the value, and is found once.
    var list = array(0, 0, 0, 0, 0, 0);
    list[next()] = next();                // expect: 0 0 3 0 0 0
    list[next()] += 7;                    // expect: 0 0 3 0 7 0
    x += bump(&x);                        // expect: 72
    _ = next();
    let count = calls;                    // expect: 5
    return vec4f(*color, distance);       // expect: 0 0.5 0 2
}
