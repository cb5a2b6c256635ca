alias Row = array<i32, 3>;
struct Cell { weights: array<array<vec2f, 2>, 2>, count: u32 }
const kTable = array(array(1, 2, 3), array(4, 5, 6));
const kEmpty = Cell();

fn sumOf(row: Row) -> i32 { return row[0] + row[1] + row[2]; }
fn double(row: ptr<function, Row>) {
    for (var i = 0; i < 3; i++) { row[i] *= 2; }
}

@fragment
fn shade(@builtin(position) place: vec4f) -> @location(0) vec4f {
    let one = i32(place.w);
    var grid: array<Row, 2>;              // expect: 0 0 0 0 0 0
    grid = kTable;                        // expect: 1 2 3 4 5 6
    grid[one][one + 1] = 9;               // expect: 1 2 3 4 5 9
    grid[0] = Row(7, 7, one);             // expect: 7 7 1 4 5 9
    double(&grid[one]);
    let sum = sumOf(grid[1]);             // expect: 36
    let picked = kTable[one][one];        // expect: 5
    var cell = kEmpty;
    cell.weights[one][0].y = 0.5;         // expect: 0 0 0 0 0 0.5 0 0 0
    let zeros = array<Cell, 2>()[one].count;  // expect: 0
    return vec4f(f32(sum), f32(picked), cell.weights[1][0].y, f32(zeros));
}
