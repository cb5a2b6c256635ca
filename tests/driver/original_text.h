#pragma once

#include <string>

#include "program/shader.h"

namespace fragscope {

struct OriginalText {
    std::string vertex;
    std::string fragment;
};

/// The author's own text as a driver takes it, promoted to highp, so that a fault in our parser
/// cannot hide on both sides. A shader with no vertex stage gets one for a strip of four corners.
[[nodiscard]] OriginalText originalText(const Shader& shader);

}  // namespace fragscope
