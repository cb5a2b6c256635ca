#pragma once

// Bevy's conditional text: `#ifdef` with its relatives, `#{NAME}`, and the later `@if(…)`.

#include <map>
#include <string_view>
#include <vector>

#include "wgsl/lexer.h"

namespace fragscope::wgsl {

class WgslFiles;

using ShaderDefs = std::map<std::string_view, std::string_view>;

class Conditions {
public:
    Conditions();

    /// The tokens that are left of a file. An `#import` becomes an `import` statement, and a
    /// pragma is added to `WgslFiles::pragmaLines`.
    [[nodiscard]] std::vector<Token> keptTokens(WgslFiles& files, std::uint32_t file);

private:
    ShaderDefs defs_;
};

/// Leaves out what `@if(…)`, `@elif(…)` and `@else` say, and those attributes themselves. Returns
/// whether there were any.
bool applyIfAttributes(std::vector<Token>& tokens, const ShaderDefs& defs, Reporter& reporter);

}  // namespace fragscope::wgsl
