#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "program/shader.h"

namespace fragscope {

enum class TokenClass : std::uint8_t {
    Plain,
    Keyword,  // Types too.
    Function,
    Number,
    Uniform,
    Comment,
    Annotation,
    Directive,
};

/// Points into the file's text.
struct CodeRun {
    TokenClass kind = TokenClass::Plain;
    std::string_view text;
};

/// For each line, runs that add up to its text. It takes any text; `shader`, which may be null,
/// says which names are uniforms.
[[nodiscard]] std::vector<std::vector<CodeRun>> highlight(const SourceFile& file, Language language,
                                                          const Shader* shader);

}  // namespace fragscope
