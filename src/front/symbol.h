#pragma once

#include <cstdint>

namespace fragscope {

/// A token's spelling, numbered by a lexer so that it compares and indexes as an integer.
/// The default is the empty spelling.
struct Symbol {
    std::uint32_t index = 0;

    constexpr operator std::uint32_t() const { return index; }
};

}  // namespace fragscope
