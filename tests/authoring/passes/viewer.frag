// glslViewer's passes, in which a pixel that is discarded gets zeros.
precision highp float;
uniform sampler2D u_buffer0;
uniform sampler2D u_doubleBuffer0;
uniform vec2 u_doubleBuffer0Resolution;
uniform vec2 u_resolution;
uniform float u_time;

void main() {
    vec2 uv = gl_FragCoord.xy / u_resolution;
#if defined(BUFFER_0)
    if (u_time > 0.04 && uv.x < 0.25) discard;
    gl_FragColor = vec4(uv, -2.0, 3.0);
#elif defined(DOUBLE_BUFFER_0)
    gl_FragColor = texture2D(u_doubleBuffer0, uv) + texture2D(u_buffer0, uv);
#else
    vec4 sum = texture2D(u_doubleBuffer0, gl_FragCoord.xy / u_doubleBuffer0Resolution);
    gl_FragColor = vec4(0.15 * sum.xy, 0.1 * (sum.z + sum.w), 1.0);
#endif
}
