#pragma once

#include <span>

#include "glsl/file_set.h"
#include "program/dialect.h"

namespace fragscope {
inline namespace deferred {

/// Takes a stage's preprocessed tokens, whose kinds are ES 3.00's, and gives them those of its own
/// version. Each feature that cannot run is named once, and the reporter is then stopped, since all
/// that uses the feature would be an error too.
void readDesktopWords(std::span<Token> tokens, const LanguageRules& rules, FileSet& files);

}  // namespace deferred
}  // namespace fragscope
