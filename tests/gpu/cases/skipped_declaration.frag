#version 300 es
// A variable whose declaration a case jumps past is zero, like any that was never written.
// expect: 0 2 0 1
precision highp float;
out vec4 color;

void main() {
    switch (int(gl_FragCoord.x)) {
        case 4:
            float skipped = 4.0;
        case 3:
            float reached = 2.0;
            color = vec4(skipped, reached, 0.0, 1.0);
    }
}
