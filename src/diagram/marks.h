#pragma once

#include <string_view>
#include <vector>

#include "diagram/pen.h"
#include "diagram/styling.h"

namespace fragscope {

struct MarkForm;

/// The `marks` setting, checked against one shader. A statement with a flaw draws nothing.
class Marks {
public:
    Marks(const Outline& outline, std::string_view text, Palette& palette);

    [[nodiscard]] const std::vector<Statement>& statements() const { return statements_; }
    /// Returns the `in` statements whose spaces were wanted, and could not be measured.
    std::vector<Statement> draw(const ProbedRun& run, const Viewport& viewport, Sheet& sheet);

private:
    /// One for each statement.
    struct Entry {
        const MarkForm* kind = nullptr;  // Null for `in`.
        std::vector<FormulaId> formulas;
        Styling styling;
    };

    void read(const Outline& outline, Statement& statement);
    void check(Statement& statement, const Entry& entry, int dimensions) const;
    [[nodiscard]] std::optional<Space> spaceOf(const ProbedRun& run, const Viewport& viewport,
                                               const Entry& entry,
                                               const Formulas::Results& results) const;
    void drawOne(const Entry& entry, const Formulas::Results& results, const Space& space,
                 Sheet& sheet) const;

    std::vector<Statement> statements_;
    std::vector<Entry> entries_;
    Formulas formulas_;
};

}  // namespace fragscope
