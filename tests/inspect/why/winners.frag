#version 300 es
precision highp float;
out vec4 o;
void main() {
    float low = 0.25;                        // lit
    float high = 0.75;
    float big = 5.0;
    float bound = 1.0;                       // lit
    float chosen = 0.1;                      // lit
    float passed = 0.2;
    bool flag = gl_FragCoord.x > 1.0;        // lit
    float hidden = 0.3;
    float weight = 1.0;                      // lit
    float both = 0.4;                        // lit
    o.r = max(min(low, high), -big);         // lit
    o.g = clamp(big, high, bound);           // lit
    o.b = flag ? chosen : passed;            // lit
    o.a = mix(hidden, mix(low, both, 0.5), weight);  // lit
}
