#pragma once

// Applies a HostSupply. Each function needs `files.supply`.

#include "front/pragmas.h"
#include "glsl/preprocessor.h"
#include "hosts/supply.h"

namespace fragscope {
inline namespace deferred {

/// Appends the tokens of the stage's prelude, of `file` with its edits, and of its ending.
void readSuppliedStage(Stage stage, std::uint32_t file, Preprocessor& preprocessor, FileSet& files,
                       std::vector<Token>& tokens);

/// For `#include <name>`. Reports the file if it is missing.
[[nodiscard]] std::optional<std::uint32_t> openHostLibrary(std::string_view name, Span from,
                                                           FileSet& files);

/// The path that starts at `first`: in quotes of either kind, or bare, as vite-plugin-glsl has it.
/// It is valid until a file is added, and needs no supply.
[[nodiscard]] std::string_view includedPath(Span first, const FileSet& files);

/// For an `#include` as a bundler takes it: such a path or a chunk, perhaps with a `;` after it.
[[nodiscard]] std::optional<std::uint32_t> openBundledInclude(std::span<const Token> line,
                                                              FileSet& files);

/// For a shader whose author named no vertex stage: adds the host's own or a fitted one, if the
/// shader is to have one, and settles what `pragmas` leave open about its mesh.
[[nodiscard]] std::optional<std::uint32_t> supplyVertexStage(const Shader& shader, Pragmas& pragmas,
                                                             FileSet& files);

/// Returns the function that the author's code starts in.
const Function* markSuppliedEntry(Program& program, const HostSupply& supply);

}  // namespace deferred
}  // namespace fragscope
