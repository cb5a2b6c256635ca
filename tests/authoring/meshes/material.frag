// By G. Modeller: a three.js material, which can be seen through.
#pragma fragscope vertex "material.vert"
#pragma fragscope mesh torus
#pragma fragscope background 0.1 0.2 0.4
uniform vec3 base; // @default 0.9 0.5 0.1
varying vec3 vNormal;
varying vec3 vWorld;
varying vec2 vUv;

void main() {
    // Brighter where the surface turns away.
    float rim = 1.0 - abs(dot(normalize(cameraPosition - vWorld), normalize(vNormal)));
    gl_FragColor = vec4(base * vUv.x + rim, 0.4 + 0.6 * vUv.y);
}
