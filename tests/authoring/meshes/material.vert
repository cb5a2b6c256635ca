uniform float uTime;
varying vec3 vNormal;
varying vec3 vWorld;
varying vec2 vUv;

void main() {
    vec3 moved = position + 0.1 * sin(uTime + 3.0 * position.x) * normal;
    vUv = uv;
    vNormal = normalMatrix * normal;
    vWorld = (modelMatrix * vec4(moved, 1.0)).xyz;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(moved, 1.0);
}
