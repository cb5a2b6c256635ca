#pragma once

#include <memory>
#include <string>

#include "draw/inputs.h"

namespace fragscope {

/// A shader with inputs that suit the shared driver.
struct Subject {
    std::shared_ptr<const Shader> shader;
    Inputs inputs;

    /// These throw, with the diagnostics, if it does not compile.
    [[nodiscard]] static Subject ofText(const std::string& text, int width, int height);
    /// The fragment stage must name "test.vert". The mesh is left to the caller.
    [[nodiscard]] static Subject ofStages(const std::string& vertex, const std::string& fragment,
                                          int width, int height, Stage shown = Stage::Fragment);
    [[nodiscard]] static Subject ofFile(const std::string& path, int width, int height);

    /// Throws if the shader has no such uniform.
    void set(const std::string& name, const std::vector<double>& values);
};

/// The first two lines of a test shader, which declare `out vec4 color`.
inline constexpr const char* kTestHeader =
    "#version 300 es\nprecision highp float; precision highp int; out vec4 color;\n";

}  // namespace fragscope
