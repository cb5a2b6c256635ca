#version 300 es
precision highp float;
out vec4 o;
uniform float zero;
float forgetful(float x) { if (x > 9.0) return x; }
void main() {
    float x = gl_FragCoord.x, r;
    int n = int(x);
    r = sqrt(x - 3.75);                // nan: square root of -0.25
    r = r + 1.0;
    vec2 v = sqrt(vec2(x, -x));        // nan: square root of -3.5
    r = x / zero;                      // inf: division of 3.5 by zero
    r = r - r;                         // nan: inf - inf is not a number
    r = zero / zero;                   // nan: division of 0 by zero
    r = log(zero);                     // inf: logarithm of 0
    r = acos(x);                       // nan: acos of 3.5, outside -1 to 1
    r = exp(x * 100.0);                // inf: exp(350) is infinite
    r = pow(-x, 2.0);                  // negative-power: pow of -3.5 to the power 2 is undefined
    v = normalize(vec2(zero));         // zero-normalize: normalize of a zero vector
    r = atan(zero, zero);              // zero-angle: atan of 0 over 0, which has no angle
    r = mod(x, zero);                  // zero-modulus: mod by zero, which a driver leaves unwrapped or makes a NaN
    r = clamp(0.5, x, 1.0);            // reversed-clamp: clamp's low bound 3.5 is above its high bound 1
    r = smoothstep(x, x, 1.0);         // equal-edges: smoothstep with both edges at 3.5
    r = smoothstep(x, 0.0, 1.0);       // reversed-edges: smoothstep's edges 3.5 and 0 are reversed; drivers follow the formula, but GLSL does not promise it
    int k = n / int(zero);             // integer-division: integer division of 3 by zero
    k = -n % 2;                        // integer-division: -3 % 2 is undefined for negative numbers
    k = 1 << (n * 11);                 // shift-range: shift by 33, outside 0 to 31
    uint u = uint(-x);                 // conversion-range: uint cannot hold -3.5
    float a[2] = float[2](1.0, 2.0);
    r = a[n];                          // index-range: index 3 is outside float[2], which has 0 to 1
    a[n + 1] = 1.0;                    // index-range: index 4 is outside float[2], which has 0 to 1
    float never;
    r = never;                         // uninitialized-read: `never` is read before any write
    r = forgetful(x);                  // missing-return: `forgetful` ends without returning a value
    if (x > 3.0) r = dFdx(x);          // divergent-derivative: dFdx needs the neighbouring pixels, and one of them took another branch
    o = vec4(1);
}
