float iTime;  // error: Shadertoy already declares 'iTime'
void mainImage(out vec3 color, in vec2 pixel) {  // error: Shadertoy calls 'void mainImage(out vec4
    color.x = iGlobalTime;     // error: write iTime
    color.y = u_time;          // error: Shadertoy calls it iTime
    gl_FragColor = vec4(1.0);  // error: use mainImage's first parameter
}
