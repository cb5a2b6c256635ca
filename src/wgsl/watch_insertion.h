#pragma once

#include "front/watch_place.h"
#include "wgsl/syntax.h"

namespace fragscope::wgsl {

/// A function of our own that holds the expression.
[[nodiscard]] std::string textOfWatch(std::string_view expression);
/// Takes that function, which is the module's last declaration, apart, and puts its expression at
/// `place`. Returns the expression's span.
Span moveWatch(syntax::Module& module, const WatchPlace& place);

}  // namespace fragscope::wgsl
