#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>

#include "languages/check.h"
#include "program/shader.h"

namespace fragscope {

/// Three lines.
inline const std::string kHeader = "#version 300 es\nprecision highp float;\nout vec4 color;\n";
inline const std::string kPlainMain = "void main() { color = vec4(1.0); }\n";

inline Checked checkText(const std::string& text) { return check({"a.frag", {{"a.frag", text}}}); }

inline std::string printed(const Checked& checked) {
    std::string text;
    for (const Diagnostic& diagnostic : checked.diagnostics) {
        text += formatDiagnostic(diagnostic, checked.files);
    }
    return text;
}

inline testing::AssertionResult accepts(const Checked& checked) {
    return testing::AssertionResult(checked.shader != nullptr) << printed(checked);
}

/// Whether it fails with one error, which says `words`.
inline testing::AssertionResult refuses(const Checked& checked, const std::string& words) {
    const auto errors =
        std::ranges::count(checked.diagnostics, Severity::Error, &Diagnostic::severity);
    const std::string text = printed(checked);
    return testing::AssertionResult(!checked.shader && errors == 1 &&
                                    text.find(words) != std::string::npos)
           << "wanted one error with \"" << words << "\", got:\n"
           << text;
}

inline std::shared_ptr<const Shader> shaderOf(const Checked& checked) {
    if (checked.shader) return checked.shader;
    ADD_FAILURE() << printed(checked);
    std::abort();
}

inline const Uniform& uniformOf(const Shader& shader, const std::string& name) {
    return shader.uniforms.at(std::ranges::find(shader.uniforms, name, &Uniform::name) -
                              shader.uniforms.begin());
}

}  // namespace fragscope
