#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "languages/check.h"
#include "program/shader.h"
#include "support/checked.h"

namespace fragscope {

/// Three lines.
inline const std::string kHeader = "#version 300 es\nprecision highp float;\nout vec4 color;\n";
inline const std::string kPlainMain = "void main() { color = vec4(1.0); }\n";

inline Checked checkText(const std::string& text) { return check({"a.frag", {{"a.frag", text}}}); }

inline const Uniform& uniformOf(const Shader& shader, const std::string& name) {
    return shader.uniforms.at(std::ranges::find(shader.uniforms, name, &Uniform::name) -
                              shader.uniforms.begin());
}

}  // namespace fragscope
