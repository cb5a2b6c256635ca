#pragma once

#include <optional>
#include <string_view>

namespace fragscope {

/// The text of a file of some host's own library, by its name in `Sources`: see
/// `isHostLibraryFile`. A page's module has none, and its script puts them in `Sources` when they
/// are needed.
[[nodiscard]] std::optional<std::string_view> hostLibraryText(std::string_view name);

}  // namespace fragscope
