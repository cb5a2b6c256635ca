#pragma once

#include "support/checked.h"

namespace fragscope {

/// `code` goes in a fragment stage that has the variables `x` and `v`.
inline Checked checkWgsl(const std::string& globals, const std::string& code = "") {
    const std::string text =
        globals + "\n@fragment fn main() -> @location(0) vec4f { var x: f32; var v: vec4f;\n" +
        code + "\nreturn v; }";
    return check({"a.wgsl", {{"a.wgsl", text}}});
}

}  // namespace fragscope
