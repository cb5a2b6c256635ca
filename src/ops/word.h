#pragma once

#include <bit>
#include <cstdint>

namespace fragscope {

/// The bits of one scalar. Values of every GLSL type are flat, column-major runs of words.
using Word = std::uint32_t;

/// A true boolean has every bit set, so that it is its own SIMD mask.
inline constexpr Word kTrue = 0xFFFFFFFFU;

constexpr Word wordOf(float value) { return std::bit_cast<Word>(value); }
constexpr Word wordOf(std::int32_t value) { return static_cast<Word>(value); }
constexpr Word wordOf(bool value) { return value ? kTrue : 0; }
constexpr float floatOf(Word word) { return std::bit_cast<float>(word); }
constexpr std::int32_t intOf(Word word) { return static_cast<std::int32_t>(word); }

}  // namespace fragscope
