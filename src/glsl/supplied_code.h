#pragma once

// Applies a HostSupply. Each function needs `files.supply`.

#include "glsl/pragmas.h"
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

/// For a shader whose author named no vertex stage: adds the host's own or a fitted one, if the
/// shader is to have one, and settles what `pragmas` leave open about its mesh.
[[nodiscard]] std::optional<std::uint32_t> supplyVertexStage(const Shader& shader, Pragmas& pragmas,
                                                             FileSet& files);

/// `annotation` is what the variable's comment says.
void addSuppliedAnnotation(const Variable& variable, const FileSet& files, Annotation& annotation);

}  // namespace deferred
}  // namespace fragscope
