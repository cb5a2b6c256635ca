// Author @someone  // note: code for glslCanvas
#ifdef GL_ES
precision mediump float;
#endif
#extension GL_OES_standard_derivatives : enable
#extension GL_EXT_shader_texture_lod : enable
uniform vec2 u_resolution;
uniform float u_time;
uniform sampler2D u_tex0;  // @texture checker
varying vec2 v_texcoord;

// ES 3.00 took these names, and forbade overloading a built-in.
float round(float x) { return floor(x + 0.5); }
vec3 pow(vec3 x, float y) { return pow(x, vec3(y)); }

void main() {
    vec2 st = gl_FragCoord.xy / u_resolution;
    float sample = 0.0, smooth = fwidth(st.x), layout = round(u_time), uint = 0.0;
    for (int i = 0; i < 4; i++) sample += texture2DLodEXT(u_tex0, v_texcoord, float(i)).r;
    while (sample > 1.0) sample -= 1.0;  // warning: WebGL itself refuses an ES 1.00 loop
    gl_FragColor = vec4(pow(vec3(sample, smooth, layout), 2.2), gl_DepthRange.far);
}
