#pragma once

#include <vector>

#include "front/reporter.h"
#include "wgsl/syntax.h"

namespace fragscope::wgsl {

struct Dependency {
    std::size_t on = 0;  // In `Module::topLevel`.
    Span span;           // Of its first mention.
};

/// For each of `Module::topLevel`, the others that it names.
[[nodiscard]] std::vector<std::vector<Dependency>> dependenciesOf(const syntax::Module& module);

/// The places in `Module::topLevel`, as written, except that each comes after those that it names.
/// Functions come last, so that nothing in one, such as a watch, changes the order of the uniforms.
/// Reports any that names itself, directly or not.
[[nodiscard]] std::vector<std::size_t> declarationOrder(
    const syntax::Module& module, const std::vector<std::vector<Dependency>>& dependencies,
    Reporter& reporter);

}  // namespace fragscope::wgsl
