#pragma once

// Reads a stage with what its host puts around it.

#include <vector>

#include "front/pragmas.h"
#include "glsl/preprocessor.h"

namespace fragscope {

/// Appends the tokens of a stage: the author's `file`, the file that the host reads before it, and
/// what `files.supply` adds and changes. Only a wrapper is left to be put around them.
void readStage(Stage stage, std::uint32_t file, Preprocessor& preprocessor, FileSet& files,
               std::vector<Token>& tokens);

/// Whether preprocessed code has the entry point of the preprocessor's host, and no `main`.
[[nodiscard]] bool isHostCode(std::span<const Token> tokens, Preprocessor& preprocessor,
                              FileSet& files);

/// Puts that host's uniforms before `tokens`, and after them a `main` that calls its entry point.
void wrapHostCode(std::vector<Token>& tokens, const Pragmas& pragmas, Preprocessor& preprocessor,
                  FileSet& files);

}  // namespace fragscope
