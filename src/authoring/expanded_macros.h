#pragma once

#include "program/shader.h"

namespace fragscope {

/// The same shader as one file for each stage, in which every macro and include has been replaced
/// by what it stands for. The comments stay. It has the same uniforms, in the same order.
[[nodiscard]] Sources withMacrosExpanded(const Shader& shader);

/// The function that a host calls, such as `mainImage`. Null if a macro of that name is what runs.
[[nodiscard]] const Function* hostEntryOf(const Program& program);

/// The comment that goes above what is copied from a file of the library.
[[nodiscard]] std::string libraryCredit(const SourceFile& file);

/// The file that a stage is read after, as Shadertoy code is after Common.
[[nodiscard]] std::optional<std::uint32_t> sharedFileOf(const Shader& shader,
                                                        const Program& program);

}  // namespace fragscope
