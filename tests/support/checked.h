#pragma once

// For the tests of either front end.

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>

#include "languages/check.h"

namespace fragscope {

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

inline std::string repeated(const std::string& text, int count) {
    std::string result;
    for (int i = 0; i < count; ++i) result += text;
    return result;
}

/// `pattern` for i = 1 to `count`, with i for each `$` and i - 1 for each `@`.
inline std::string numbered(const std::string& pattern, int count) {
    std::string result;
    for (int i = 1; i <= count; ++i) {
        for (const char c : pattern) {
            result += c == '$'   ? std::to_string(i)
                      : c == '@' ? std::to_string(i - 1)
                                 : std::string(1, c);
        }
    }
    return result;
}

}  // namespace fragscope
