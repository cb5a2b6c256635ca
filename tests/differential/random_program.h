#pragma once

#include <string>

namespace fragscope {

/// A shader whose pixels go their own ways through loops, `break`, `continue`, `return`, `switch`,
/// `discard`, short circuits and `inout` arguments. Its arithmetic is exact and its order of
/// evaluation is defined, so every correct run gives the same bits.
[[nodiscard]] std::string randomProgram(unsigned seed);

}  // namespace fragscope
