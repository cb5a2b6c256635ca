#pragma once

#include <glm/vec4.hpp>
#include <optional>
#include <span>
#include <string_view>

#include "eval/evaluator.h"
#include "inspect/line_values.h"

namespace fragscope {

/// The probed pixel's run, which every diagram is drawn from.
struct ProbedRun {
    const Occurrences& occurrences;
    const Inputs& inputs;
    Evaluator& evaluator;

    [[nodiscard]] const Outline& outline() const { return occurrences.outline(); }
    [[nodiscard]] const Trace& trace() const { return occurrences.trace(); }
};

/// A scalar or a vector, padded with zeros.
[[nodiscard]] glm::dvec4 numbersOf(Base base, std::span<const Word> words);

/// The variable that `namedValue` would read by this name, such as `p` or `march.t`, whatever the
/// pixel. Null if there is none.
[[nodiscard]] const Variable* variableNamed(const Outline& outline, std::string_view name);

/// The occurrence of a site that a value comes from: for an input or a uniform, its first use.
/// kNoEvent if there is none.
[[nodiscard]] EventId eventOfValue(const ProbedRun& run, const ShownValue& value);

}  // namespace fragscope
