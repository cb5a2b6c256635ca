#pragma once

#include <cstdint>

namespace fragscope {

/// The largest of 33,045 public Shadertoy shaders is 859 KB.
inline constexpr std::uint32_t kMaxSourceBytes = 1U << 20U;
/// Of blocks, brackets, operators, structs and macros. Every stage may recurse this deep.
inline constexpr int kMaxNesting = 256;
inline constexpr int kMaxIncludeDepth = 32;
inline constexpr std::uint32_t kMaxTokens = 4'000'000;
/// Over all of a program's variables, and in any one value.
inline constexpr std::uint32_t kMaxScalars = 262'144;
inline constexpr int kMaxFrameSide = 8192;

}  // namespace fragscope
