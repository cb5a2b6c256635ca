#pragma once

#include <cstdlib>

namespace fragscope {

/// Whether to run the comparisons that take minutes, nearly all of it in the driver's compiler.
inline bool thorough() { return std::getenv("FRAGSCOPE_THOROUGH") != nullptr; }

}  // namespace fragscope
