#pragma once

// Code that is written for a host's wrapper, and so has no `main` of its own.

#include <vector>

#include "glsl/pragmas.h"
#include "glsl/preprocessor.h"

namespace fragscope {

/// For a fragment stage: defines `BUFFER_0` or the like, if `files` are of such a pass.
void definePassMacro(Preprocessor& preprocessor, const FileSet& files);

/// Reads what the preprocessor's host reads before the author's code, if `files` has that.
void readSharedFile(Preprocessor& preprocessor, FileSet& files, std::vector<Token>& tokens);

/// Whether preprocessed code has the entry point of the preprocessor's host, and no `main`.
[[nodiscard]] bool isHostCode(std::span<const Token> tokens, Preprocessor& preprocessor,
                              FileSet& files);

/// Puts that host's uniforms before `tokens`, and after them a `main` that calls its entry point.
void wrapHostCode(std::vector<Token>& tokens, const Pragmas& pragmas, Preprocessor& preprocessor,
                  FileSet& files);

}  // namespace fragscope
