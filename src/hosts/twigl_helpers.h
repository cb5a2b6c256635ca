#pragma once

#include <span>
#include <string_view>

namespace fragscope {
inline namespace deferred {

/// A name that twigl's geekest mode supplies, and the GLSL that defines it.
struct TwiglHelper {
    std::string_view name;
    std::string_view text;
};

/// Each needs only those before it. A name that starts with `webgl_` is no name of twigl's.
[[nodiscard]] std::span<const TwiglHelper> twiglHelpers();

}  // namespace deferred
}  // namespace fragscope
