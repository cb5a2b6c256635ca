#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "draw/inputs.h"
#include "inspect/occurrences.h"

namespace fragscope {

enum class ValueKind : std::uint8_t {
    Statement,  // A declarator, an assignment, a `return`, or an argument written by a call.
    Condition,
    Parameter,
    Action,  // It has no value, and only runs or not: `discard`, `break`, a void call.
    Input,
    Uniform,
    Expression,
};

/// One value to show. It points into the Trace or the Inputs that it came from.
struct ShownValue {
    ValueKind kind = ValueKind::Statement;
    SiteId site = kNoSite;     // kNoSite for an Input or a Uniform.
    EventId event = kNoEvent;  // `Occurrences::labelOf` names it.
    Span span;
    std::string name;
    Type type;
    std::span<const Word> words;  // Empty if it did not run.
    bool ran = false;
    bool unknown = false;    // It may have run, but the trace does not say.
    bool isColor = false;    // It deserves a swatch.
    bool opaque = false;     // See `Outline::ignoresAlpha`.
    bool partial = false;    // See `Occurrences::isPartial`.
    bool elsewhere = false;  // See `Occurrences::isElsewhere`.
    /// The input that it is, or is a part of, if nothing feeds that: see draw/stage_inputs.h.
    const Variable* standIn = nullptr;
    bool blended = false;  // It is an input that the corners of a mesh give.
    /// While two runs are compared: the `text` of the other's, and whether that is another value.
    std::optional<std::string> other{};
    bool differs = false;

    /// Aligned numbers, `true`, `not run`, or the name of a jump that was taken.
    [[nodiscard]] std::string text() const;
};

struct LineValues {
    Line line;
    /// The line holds or continues statements, and none of them ran.
    bool notRun = false;
    std::vector<ShownValue> values;  // One for each of `Outline::entriesOn(line)`.
    std::string otherLabel{};        // While two runs are compared: of the other's occurrence.

    /// The value whose occurrence stands for the line. Null if none ran.
    [[nodiscard]] const ShownValue* labelled() const;
    /// Which occurrence that is, and which the other run's is if that is another.
    [[nodiscard]] std::string label(const Occurrences& shown) const;
};

/// Lines `first` to `last` of a file, in order, leaving out those with nothing to say.
[[nodiscard]] std::vector<LineValues> lineValues(const Occurrences& occurrences,
                                                 const Inputs& inputs, std::uint32_t file,
                                                 int first = 1, int last = INT32_MAX);
/// A variable with these words, which are empty if it has none.
[[nodiscard]] ShownValue variableValue(const Outline& outline, const Variable& variable,
                                       std::span<const Word> words);
/// A uniform or an input. None if the shader has no such thing.
[[nodiscard]] std::optional<ShownValue> givenNamed(const Occurrences& occurrences,
                                                   const Inputs& inputs, std::string_view name);

/// Any site's value: a sub-expression's, say, from `Outline::siteAt`.
[[nodiscard]] ShownValue siteValue(const Occurrences& occurrences, SiteId site);
/// The same for a reader, who must be told if it is a stand-in.
[[nodiscard]] ShownValue siteValue(const Occurrences& occurrences, const Inputs& inputs,
                                   SiteId site);
/// The inputs of either stage that the shader reads and nothing feeds.
[[nodiscard]] std::vector<const Uniform*> standInsOf(const Shader& shader, const Inputs& inputs);
/// For prose: a uniform, an input, or the last value given to a variable of that name. `main`'s
/// variables come first, then the author's other ones; `march.t` names a function's own.
[[nodiscard]] std::optional<ShownValue> namedValue(const Occurrences& occurrences,
                                                   const Inputs& inputs, std::string_view name);
/// The last value of that name on a line. A line that writes `hit.color` has both that and `hit`.
[[nodiscard]] std::optional<ShownValue> namedValueOn(const Occurrences& occurrences,
                                                     const Inputs& inputs, std::string_view name,
                                                     Line line);

}  // namespace fragscope
