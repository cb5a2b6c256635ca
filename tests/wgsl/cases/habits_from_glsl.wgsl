fn habits(x: f32, v: vec3f) {
    float a = 1.0; // error: write 'var a: f32'
    let b = x > 0 ? 1.0 : 0.0; // error: WGSL has no '?:'; write select(ifFalse, ifTrue, condition)
    let c = mod(x, 2.0); // error: WGSL has no 'mod'; write x - y * floor(x / y)
    let d = atan(x, x); // error: write atan2(y, x)
    let e = clamp(v, 0.0, 1.0); // error: make each scalar a vector, with vec3f(…)
    let f = dFdx(x); // error: in WGSL, write dpdx
    let g = (f32) 1; // error: WGSL has no casts; write f32(…)
    var h: vec3; // error: write vec3f or vec3<f32>
    var i = 0;
    let j = i++; // error: '++' gives no value in WGSL
    let k = --i; // warning: this '--' negates twice
    let l = v.length(); // error: WGSL has no methods
    let m = 1 & 2 | 3; // error: add brackets
    let n = gl_FragCoord; // error: write a parameter, '@builtin(position) position: vec4f'
    if (x > 0) return; // error: the body of 'if' needs '{' and '}'
}

@fragment fn main() -> @location(0) vec4f { return vec4f(); }
