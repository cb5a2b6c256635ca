#version 300 es
// expect: 0.75 3 2 6
precision highp float;
out vec4 color;

struct Hit {
    float t;
    vec3 tint;
    int ids[3];
};

void put(out vec3 place) { place = vec3(0.25, 0.5, 0.75); }

void main() {
    int i = int(gl_FragCoord.x) % 2;
    Hit hits[3];
    hits[i].tint = gl_FragCoord.xyz;
    hits[i].tint.yx *= 2.0;
    hits[1].ids[i + 1]++;
    hits[i].ids[uint(i)] += 3;
    put(hits[i++].tint);
    mat3 m;
    m[i--] = vec3(1.0, 2.0, gl_FragCoord.y);
    m[2][i + 7] = 6.0;
    float wide[80];
    wide[70 + i] = gl_FragCoord.x;
    color = vec4(hits[1].tint.z, hits[1].ids[1], m[2].y, m[2].z);
}
