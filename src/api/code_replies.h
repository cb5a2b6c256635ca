#pragma once

// Code, values and curves as the page draws them. The core's own forms point into a shader or a
// trace, and these hold only text and numbers.

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "figure/listing.h"
#include "inspect/line_values.h"
#include "inspect/whole_run.h"

namespace fragscope::api {

struct TextRun {
    TokenClass kind = TokenClass::Plain;
    std::string text;
};

/// `indent` is how many leading blanks to leave out.
[[nodiscard]] std::vector<TextRun> textRunsOf(const std::vector<CodeRun>& runs,
                                              std::size_t indent = 0);

struct CodeLine {
    int number = 0;
    std::vector<TextRun> runs;
    LineDisplay display = LineDisplay::Shown;
    bool choosable = false;
    std::vector<ValueRoom> values;
};

[[nodiscard]] CodeLine codeLineOf(const ListedLine& line, int indent);

/// A value that did not run is idle, and a condition is true or false.
enum class ValueMood : std::uint8_t { Idle, True, False };

struct ValueText {
    std::string text;
    std::optional<ValueMood> mood{};
    bool elsewhere = false;  // It is from another call or iteration than the lines around it.
    std::optional<std::array<float, 4>> swatch{};
    std::optional<std::string> other{};  // The second run's, while two are compared.
    std::optional<bool> differs{};
    std::optional<std::string> standIn{};  // The input that nothing feeds, if it is of one.
    std::optional<std::string> varying{};  // Its name, if it opens into a mesh's corners.
};

[[nodiscard]] ValueText valueTextOf(const ShownValue& value);

struct LineTexts {
    int number = 0;
    bool notRun = false;
    std::optional<std::string> occurrence{};
    std::vector<ValueText> values{};
};

[[nodiscard]] std::vector<LineTexts> lineTextsOf(const Occurrences& occurrences,
                                                 const std::vector<LineValues>& lines);

/// Heights are whole numbers from 0 to this, which is finer than any chart is drawn.
inline constexpr int kChartHeight = 1000;

struct Chart {
    std::string low;
    std::string high;
    std::optional<int> zero{};  // Its height, if the curves cross it.
    /// From 0 at `low` to kChartHeight at `high`. None leaves a gap.
    std::vector<std::vector<std::optional<int>>> curves{};
};

[[nodiscard]] Chart chartOf(const Plot& plot);

}  // namespace fragscope::api
