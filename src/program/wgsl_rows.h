#pragma once

// The parts of `wgsl::builtinRows`, and what they are written with.
//
// A row's `signatures` are in WGSL's spelling, and wgsl/signature.h reads them. Where one function
// or operator needs several rows, since GLSL ES computes it in several ways, they share its `name`,
// differ in `modernName`, and only the first has signatures.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "program/expansion.h"

namespace fragscope::wgsl {

/// The first row that has this `name`, or else this `modernName`.
[[nodiscard]] std::optional<BuiltinId> rowNamed(std::string_view name);

/// The row of GLSL ES, or else of desktop GLSL, that has this name.
[[nodiscard]] const Builtin& glslRow(std::string_view name);

/// The `inEs300` of a row of desktop GLSL, with `before` and `after` around what it returns.
[[nodiscard]] std::string returningWithin(std::string_view glslName, std::string_view before,
                                          std::string_view after);

/// Collects rows. Each function gives the new row, to be amended before the next is added.
class RowList {
public:
    /// `signatures` leave out `fn` and the name: `(x: T) -> T`. An `inEs300` with a `$` is one
    /// expression, which is repeated for each component of the result. In it, `$a` is that
    /// component of the parameter `a`, and `Scalar` is the type of the result's.
    Builtin& add(std::string_view name, std::string_view signatures, std::string_view help,
                 void (*expand)(Expansion&), std::string inEs300, const Behavior& behavior = {});
    /// One that is GLSL's `glslName`, or its namesake, in all but its signatures and any `help`.
    Builtin& borrow(std::string_view name, std::string_view signatures,
                    std::string_view glslName = {}, std::string_view help = {});
    /// Another row for the same function as the last.
    Builtin& vary(std::string_view modernName, std::string inEs300 = {});
    /// With `fn` and the name before each.
    std::string_view spelt(std::string_view name, std::string_view signatures);
    /// Text that lasts as long as the rows do.
    std::string_view kept(std::string text) { return texts_.emplace_back(std::move(text)); }

    std::vector<Builtin> rows;

private:
    Builtin& computedAs(std::string inEs300);

    std::deque<std::string> texts_;
};

void addNumericRows(RowList& list);
void addBitRows(RowList& list);
void addOperatorRows(RowList& list);

}  // namespace fragscope::wgsl
