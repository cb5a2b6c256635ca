// It has a `main` of its own, so it is ES 1.00 and declares its own uniforms.
precision highp float;
uniform float iTime;
void mainImage(out vec4 color, in vec2 pixel) { color = vec4(iTime); }
void main() { mainImage(gl_FragColor, gl_FragCoord.xy); }
