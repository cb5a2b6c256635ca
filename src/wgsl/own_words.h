#pragma once

#include <string_view>

namespace fragscope::wgsl {

/// Whether an editor should colour it as one of the language's own words.
[[nodiscard]] bool isKeywordOrType(std::string_view word);

}  // namespace fragscope::wgsl
