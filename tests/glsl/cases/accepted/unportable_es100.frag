// Chromium's WebGL refuses each line that has a warning, and accepts the others.
precision highp float;
varying vec2 place;
uniform float gain;
uniform int count;
uniform sampler2D image;  // @texture noise

float fromVarying = place.x;                 // warning: first value is not constant
vec4 fromSystem = gl_FragCoord;              // warning: first value is not constant
vec4 fromImage = texture2D(image, vec2(0));  // warning: first value is not constant
float fromUniform = sin(gain) * 2.0;
float fromGlobal = fromUniform;

float twice();
float twice();  // warning: declared twice
float twice() { return 1.0; }
float late() { return 1.0; }
float late();

struct Row { float cells[2]; };
struct Table { Row row; };
struct Odd { float gl_cell; };  // warning: this name
Table made();                   // warning: returning an ES 1.00 struct
void fill(out Row row) { row.cells[0] = 1.0; }
void bump(inout int n) { n++; }

float hide(float size) {
    float size = 1.0;  // warning: a parameter's name
    { float size = 2.0; }
    return size;
}

invariant gl_FrontFacing;  // warning: 'invariant'
invariant gl_FragCoord;

void main() {
    float sampler3D;        // warning: this name
    float sampler2DShadow;  // warning: this name
    float sampler2DArray;
    float[2] pair;          // warning: size stands before its name

    Row row, other;
    fill(row);
    Row copy = row;            // warning: struct that holds an array
    other = row;               // warning: struct that holds an array
    bool same = other == row;  // warning: struct that holds an array

    float cells[4];
    cells[count] = 1.0;  // warning: constants and loop counters
    for (int i = 0; i < 2; i++) {
        cells[2 * i + 1] = 1.0;
        cells[int(late())] = 1.0;  // warning: constants and loop counters
        i++;                       // warning: changes its own counter
        bump(i);                   // warning: changes its own counter
    }
    for (float x = 2.0; x != 0.0; x -= 1.0) cells[int(abs(x))] = x;
    for (int i = 1; i < 8; i *= 2) {}              // warning: counting between constants
    for (int i = 0; bool(i); i++) {}               // warning: counting between constants
    for (vec2 v = vec2(0); v != vec2(2); v++) {}  // warning: counting between constants
    gl_FragColor = vec4(1.0);
}
