#include "draw/camera.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

namespace fragscope {
inline namespace deferred {
namespace {

double numberAt(const Uniform& uniform, const Inputs& inputs, int scalar) {
    return floatOf(inputs.uniforms[uniform.offset + scalar]);
}

glm::dmat4 viewFromWorldOf(const Shader& shader, const Inputs& inputs) {
    glm::dvec3 orbit(0, 0, kCameraDistance);
    for (const Uniform& uniform : shader.uniforms) {
        if (!uniform.annotation.orbit) continue;
        for (int i = 0; i < 3; ++i) orbit[i] = numberAt(uniform, inputs, i);
        break;
    }
    const glm::dmat4 back = glm::translate(glm::dmat4(1), {0, 0, -orbit.z});
    return glm::rotate(glm::rotate(back, orbit.y, {1, 0, 0}), -orbit.x, {0, 1, 0});
}

/// A uniform of zeros has not been fed yet.
glm::dmat4 worldFromModelOf(const Shader& shader, const Inputs& inputs) {
    glm::dmat4 matrix(0);
    for (const Uniform& uniform : shader.uniforms) {
        if (uniform.host != HostInput::ModelMatrix || uniform.type.scalarCount() != 16) continue;
        for (int i = 0; i < 16; ++i) matrix[i / 4][i % 4] = numberAt(uniform, inputs, i);
        break;
    }
    if (matrix != glm::dmat4(0)) return matrix;
    const auto& [center, scale] = inputs.mesh->fit;
    return glm::translate(glm::scale(glm::dmat4(1), glm::dvec3(scale)),
                          -glm::dvec3(center[0], center[1], center[2]));
}

}  // namespace

[[gnu::noinline]] std::vector<double> cameraNumbers(const Shader& shader, const Uniform& uniform,
                                                    const Inputs& inputs) {
    const glm::dmat4 model = worldFromModelOf(shader, inputs);
    const glm::dmat4 view = viewFromWorldOf(shader, inputs);
    const double angle = glm::radians(kCameraAngle);
    const double aspect = 1.0 * inputs.width / inputs.height;
    const glm::dmat4 projection =
        shader.fragment->rules.clipsFromZero
            ? glm::perspectiveRH_ZO(angle, aspect, kCameraNear, kCameraFar)
            : glm::perspectiveRH_NO(angle, aspect, kCameraNear, kCameraFar);
    const glm::dvec3 halfFrame(inputs.width / 2.0, inputs.height / 2.0, 1);
    glm::dmat4 matrix = model;
    switch (uniform.host) {
        case HostInput::ViewMatrix: matrix = view; break;
        case HostInput::ProjectionMatrix: matrix = projection; break;
        case HostInput::ModelViewMatrix: matrix = view * model; break;
        case HostInput::ViewProjectionMatrix: matrix = projection * view; break;
        case HostInput::ModelViewProjectionMatrix: matrix = projection * view * model; break;
        case HostInput::InverseViewMatrix: matrix = glm::inverse(view); break;
        case HostInput::InverseProjectionMatrix: matrix = glm::inverse(projection); break;
        case HostInput::InverseViewProjectionMatrix:
            matrix = glm::inverse(projection * view);
            break;
        case HostInput::ClipFromPixels: matrix = glm::scale(glm::dmat4(1), 1.0 / halfFrame); break;
        case HostInput::PixelsFromClip: matrix = glm::scale(glm::dmat4(1), halfFrame); break;
        case HostInput::NormalMatrix: matrix = glm::transpose(glm::inverse(view * model)); break;
        case HostInput::CameraPosition: matrix[0] = glm::inverse(view)[3]; break;
        default: break;
    }
    std::vector<double> numbers;
    for (int column = 0; column < uniform.type.columns; ++column) {
        // Adding zero keeps a camera that has not moved from showing -0.
        for (int row = 0; row < uniform.type.rows; ++row)
            numbers.push_back(matrix[column][row] + 0.0);
    }
    return numbers;
}

}  // namespace deferred
}  // namespace fragscope
