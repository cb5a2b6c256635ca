#pragma once

// What definitions.h and name_links.h give, for WGSL.

#include "authoring/definitions.h"
#include "authoring/name_links.h"

namespace fragscope::wgsl {

/// Its keywords, types, built-in functions and values, and its attributes with their `@`.
[[nodiscard]] std::vector<Definition> ownDefinitions();
/// As the text has it, up to its body.
[[nodiscard]] std::string headingOf(const Shader& shader, const Function& function);
/// Such as `let p: vec2f`.
[[nodiscard]] std::string declarationOf(const Variable& variable);
[[nodiscard]] std::vector<NameLink> linksOn(const Shader& shader, std::uint32_t file, int line);

}  // namespace fragscope::wgsl
