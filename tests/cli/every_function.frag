#version 300 es
// A row for each function whose last bits could depend on the machine, over 24 orders of magnitude.
precision highp float;
out vec4 color;
void main() {
  float x = exp2(gl_FragCoord.x * 1.25 - 40.0);
  vec4 v = vec4(x, -x * 1.37, gl_FragCoord.x * 0.031 - 1.0, gl_FragCoord.x * 12.9898);
  switch (int(gl_FragCoord.y)) {
    case 0: color = sin(v); break;
    case 1: color = cos(v); break;
    case 2: color = tan(v); break;
    case 3: color = fract(sin(v * 78.233) * 43758.5453); break;
    case 4: color = asin(v) + acos(v.wzyx); break;
    case 5: color = atan(v, v.yzwx); break;
    case 6: color = sinh(v) - cosh(v.zzxx); break;
    case 7: color = tanh(v) + asinh(v); break;
    case 8: color = vec4(acosh(v.xw), atanh(v.yz)); break;
    case 9: color = exp(v) + exp2(v); break;
    case 10: color = log(v) + log2(v); break;
    case 11: color = pow(v, v.zzzz); break;
    case 12: color = sqrt(v) + inversesqrt(v); break;
    case 13: color = mod(v, 0.37) + fract(v) + round(v) + ceil(v); break;
    case 14: color = normalize(v) + smoothstep(-1.0, v.w, v); break;
    case 15: color = inverse(mat4(v, v.yzwx, v.zwxy * 2.0, v.wxyz + 1.0)) * v; break;
    case 16: color = vec4(ivec4(v) % 7) + vec4(uvec4(v) / 3u); break;
    case 17: color = vec4(unpackHalf2x16(packHalf2x16(v.xy)), min(v.zw, log(v.yz))); break;
    case 18: color = max(sqrt(v), v.z) + clamp(log(v), 0.0, 1.0); break;
    default: color = v * 1e-30 * 1e-10;
  }
}
