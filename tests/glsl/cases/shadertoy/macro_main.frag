#define mainImage(o, u) o = vec4(u / iResolution.xy, sin(iTime), 1)
