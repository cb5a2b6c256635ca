#pragma once

#include "program/shader.h"

namespace fragscope {

/// Reads a shader in whichever language it is written, with what its host would have put around it.
/// `otherMain` is text of our own, in that language, with another entry point, which sees the
/// shader's functions and runs in place of the shader's. It becomes a file that has no name.
/// `sources` must then come from `sourcesOf`, since no host is looked for.
[[nodiscard]] Checked check(const Sources& sources, std::string_view otherMain = {});

}  // namespace fragscope
