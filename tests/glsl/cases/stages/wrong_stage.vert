#version 300 es
out bool lit;  // error: this output cannot have type bool
void main() {
    gl_Position.x = dFdx(1.0);  // error: 'dFdx' does not exist in a vertex shader
    discard;                    // error: only a fragment shader can discard
}
