#pragma once

#include <array>
#include <cstdint>
#include <glm/vec3.hpp>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "eval/evaluator.h"

namespace fragscope {

/// `body` as the `main` of a shader that includes the whole library and writes `color`. Its scene
/// is a unit sphere above the plane y = -1.
[[nodiscard]] std::string libraryShader(const std::string& body);
/// Throws, with the diagnostics, if it does not compile.
[[nodiscard]] std::shared_ptr<const Shader> compileText(const std::string& text);

/// The same numbers with every standard library.
class Dice {
public:
    double between(double low, double high);

private:
    std::mt19937 random_{1};
};

/// What an expression reads as `k[0]` to `k[7]`.
using Parameters = std::array<double, 8>;

struct SampledPoint {
    glm::dvec3 point;
    double value = 0;
};

/// A GLSL float expression of a `vec2 p`, or of a `vec3 q` whose x and y are `p`.
class Field {
public:
    explicit Field(const std::string& expression);

    /// Scattered over -1.5 to 1.5. Samples 2i and 2i + 1 are close together.
    [[nodiscard]] std::vector<SampledPoint> sample(const Parameters& parameters, int count);

private:
    std::shared_ptr<const Shader> shader_;
    Evaluator evaluator_;
    Dice dice_;
};

}  // namespace fragscope
