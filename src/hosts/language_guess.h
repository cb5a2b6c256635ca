#pragma once

#include <string_view>

#include "program/source.h"

namespace fragscope {

[[nodiscard]] inline bool isWgslName(std::string_view name) { return isNamed(name, ".wgsl"); }

inline namespace deferred {

/// Whether a file is to be read as WGSL. Its words decide, and may be half typed or wrong. Only
/// where they say nothing does the name, which may be empty.
[[nodiscard]] bool isWgslText(std::string_view name, std::string_view text);

}  // namespace deferred
}  // namespace fragscope
