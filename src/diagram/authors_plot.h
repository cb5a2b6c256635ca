#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "diagram/curve_chart.h"
#include "diagram/row_values.h"
#include "diagram/styling.h"

namespace fragscope {

/// The `plot` setting, checked against one shader. A statement with a flaw draws nothing, and if
/// that is the first one, nothing is drawn at all.
class AuthorsPlot {
public:
    AuthorsPlot(const Outline& outline, std::string_view text, Palette& palette);

    [[nodiscard]] const std::vector<Statement>& statements() const { return statements_; }
    [[nodiscard]] bool isEmpty() const;
    /// Whether its curves are slices along the probed row.
    [[nodiscard]] bool followsRow() const { return !isEmpty() && !sweeps(); }
    /// None while a row of pixels is still being worked out.
    [[nodiscard]] std::optional<CurveChart> chart(const ProbedRun& run, Deadline deadline);

private:
    /// One for each statement.
    struct Entry {
        Styling styling;
        std::optional<FormulaId> from{};
        std::optional<FormulaId> to{};
        std::optional<FormulaId> at{};
        std::optional<FormulaId> swept{};  // In `sweptFormulas_`.
        std::optional<RowValues> row{};
    };

    [[nodiscard]] bool sweeps() const { return statements_[0].word == "over"; }
    void read(const Outline& outline, Statement& statement);
    void fillFromRow(const ProbedRun& run, const RowValues& row, Curve& curve) const;

    std::vector<Statement> statements_;
    std::vector<Entry> entries_;
    Formulas formulas_;
    Formulas sweptFormulas_;
    Pixel lastCovered_;  // Where the formulas run while the probe is off the quad.
};

}  // namespace fragscope
