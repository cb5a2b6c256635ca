#pragma once

#include <span>
#include <string>
#include <string_view>

#include "wgsl/value.h"

namespace fragscope::wgsl {

/// Why WGSL refuses a call of a built-in with those of its arguments that are const-expressions,
/// once they are converted for it. Empty if it does not.
[[nodiscard]] std::string faultOfConstantArguments(std::string_view function,
                                                   std::span<const Value> arguments);

}  // namespace fragscope::wgsl
