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
/// Tokens read or copied on the way, which bounds macros that expand to little or nothing.
inline constexpr std::uint32_t kMaxTokenSteps = 4 * kMaxTokens;
/// Expressions and statements. Each takes a few hundred bytes once checked.
inline constexpr std::uint32_t kMaxSyntaxNodes = 2'000'000;
/// Over the values of all expressions and declarations, and those inside built-ins. Constants are
/// folded, and whole arrays copied, scalar by scalar.
inline constexpr std::uint32_t kMaxMovedScalars = 2'000'000;
/// Of a name or a number, and of a uniform's dotted name. It is WebGL2's limit.
inline constexpr std::uint32_t kMaxNameLength = 1024;
/// Counting each member of a struct, and an array of a basic type as one.
inline constexpr std::uint32_t kMaxUniforms = 16'384;
inline constexpr int kMaxErrors = 50;
inline constexpr int kMaxFrameSide = 8192;
/// Of a shader with buffers, each of which has to be drawn: over four and a half hours.
inline constexpr int kMaxFrames = 1'000'000;
/// With Image.
inline constexpr std::uint32_t kMaxPasses = 16;
/// In one frame of all the buffers: four of them at 2560×1600, and the cube. Two frames are in use
/// at any time, and a texel takes 16 bytes.
inline constexpr std::int64_t kMaxBufferTexels = 24'000'000;

}  // namespace fragscope
