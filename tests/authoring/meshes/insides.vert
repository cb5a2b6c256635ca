#version 300 es
uniform mat4 projectionMatrix, viewMatrix;
in vec3 position;
in ivec3 normal;
out vec3 paint;
flat out int copy;

void main() {
    copy = gl_InstanceID;
    paint = 0.4 + 0.3 * vec3(normal) + 0.2 * position;
    vec3 place = 0.8 * position + vec3(0.7, 0.1, 0.2) * float(copy - 1);
    gl_Position = projectionMatrix * viewMatrix * vec4(place, 1.0);
}
