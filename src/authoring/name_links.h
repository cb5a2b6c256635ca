#pragma once

// From the names in a shader's text to where they are defined, and where to start reading.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "program/shader.h"

namespace fragscope {

struct NameLink {
    std::string name;
    Span use;
    Span definition;  // Of the name there, or of the use of the macro that makes it.
    /// The lines of the whole definition.
    int firstLine = 0;
    int lastLine = 0;
};

/// One for each use, on a line, of a variable, a function, a struct, a member or a macro that the
/// author or the library defines, from left to right. It goes by scope and by overload, as the
/// compiler did. A name whose meaning is not certain has none, as in code that `#if` leaves out.
[[nodiscard]] std::vector<NameLink> nameLinksOn(const Shader& shader, std::uint32_t file, int line);

/// The line of the shader's own file at which to open it: that of a host's entry point, or of
/// `main` in a long file. None for the top.
[[nodiscard]] std::optional<int> openingLineOf(const Shader& shader);

}  // namespace fragscope
