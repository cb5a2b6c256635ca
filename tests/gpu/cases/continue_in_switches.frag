#version 300 es
// expect: 2 3 4 1
precision highp float;
out vec4 color;

void main() {
    color = vec4(0, 0, 0, 1);
    for (int i = 0; i < 4; i++) {
        color.z++;
        switch (int(gl_FragCoord.x)) {
        case 3:
            switch (i) {
            case 0: continue;
            case 1:
                switch (int(gl_FragCoord.y)) {
                case 2: continue;
                }
            }
            color.x++;
        }
        color.y += 1.5;
    }
}
