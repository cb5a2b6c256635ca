#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "front/watch_place.h"

namespace fragscope {
inline namespace deferred {

/// A copy of a shader that also works out one expression, and otherwise runs just as it does, on
/// the same Inputs.
struct WatchedCopy {
    std::shared_ptr<const Shader> shader{};
    SiteId site = kNoSite;  // The expression's.
    std::string flaw{};     // Why there is no shader, if there is none.
};

/// The expression may call the shader's functions. Whatever they write to globals is put back.
[[nodiscard]] WatchedCopy copyWithWatch(const Shader& shader, const WatchPlace& place,
                                        std::string_view expression);

/// Whether the text could reach outside the brackets that it is put in.
[[nodiscard]] bool breaksOutOfBrackets(std::string_view text);

}  // namespace deferred
}  // namespace fragscope
