#pragma once

// A Program has no macros left. Where the author named a value with one, as `#define PI 3.14` does,
// the WGSL gets a `const` of that name.

#include <deque>
#include <map>
#include <string>

#include "glsl/file_set.h"

namespace fragscope::wgsl {

struct MacroConstant {
    std::string name;
    Span definition;    // From its `#` to the end of its value.
    const Expr* value;  // One of its uses.
};

struct MacroConstants {
    std::deque<MacroConstant> all;
    std::map<const Expr*, const MacroConstant*> uses;
};

/// `files` are those that the program's spans refer to.
[[nodiscard]] MacroConstants findMacroConstants(const Program& program, const FileSet& files);

}  // namespace fragscope::wgsl
