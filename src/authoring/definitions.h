#pragma once

// What an editor's completion, help and outline say about names.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "program/shader.h"

namespace fragscope {

enum class DefinitionKind : std::uint8_t { Keyword, Type, Function, Variable, Uniform };

struct Definition {
    std::string name;
    DefinitionKind kind = DefinitionKind::Keyword;
    std::string signature{};  // One to a line.
    std::string help{};
    std::string include{};  // The library file that has to be included for it, if any.

    /// Where the author wrote it. The line is zero for all others.
    std::string file{};
    int line = 0;
    int lastLineInScope = 0;  // Zero at file scope.
};

/// The keywords, types and built-in functions of a dialect.
[[nodiscard]] std::vector<Definition> languageDefinitions(Dialect dialect);
/// Every function of shaders/lib/.
[[nodiscard]] std::vector<Definition> libraryDefinitions();
/// What both stages declare outside the library, with the variables that they are given.
[[nodiscard]] std::vector<Definition> shaderDefinitions(const Shader& shader);
/// Of all three, what each name means on a line of a file: the nearest declaration, with its
/// overloads gathered. `shader` may be null, and may be of a text that has since been edited.
[[nodiscard]] std::vector<Definition> definitionsAt(const Shader* shader, Language language,
                                                    std::string_view file, int line);

}  // namespace fragscope
