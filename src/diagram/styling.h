#pragma once

// The endings that marks and curves share, and the colours of variables.

#include <optional>
#include <string>
#include <vector>

#include "diagram/drawing.h"
#include "diagram/formulas.h"
#include "diagram/statement.h"

namespace fragscope {

/// The variables that have a colour, in the order in which they were given one.
class Palette {
public:
    int hueOf(const std::string& variable);
    [[nodiscard]] const std::vector<std::string>& variables() const { return variables_; }

private:
    std::vector<std::string> variables_;
};

/// `0.5`, `(1, −2)` or `true`.
[[nodiscard]] std::string labelValue(const Type& type, glm::dvec4 value);

/// What `as`, `if`, `dashed` and a text say.
class Styling {
public:
    /// Without `as`, it stands for `subject`, if that is a variable's name.
    Styling(Statement& statement, const std::string& subject, const Outline& outline,
            Formulas& formulas);

    /// Once the formulas are compiled. Takes a colour, unless the statement has a flaw.
    void check(Statement& statement, const Formulas& formulas, Palette& palette);

    [[nodiscard]] DrawnMark markOf(std::string kind) const {
        return {std::move(kind), variable_, hue_};
    }
    [[nodiscard]] ShapeKind line() const { return line_; }
    /// That of the variable that it stands for, without its function's. Empty for none.
    [[nodiscard]] std::string name() const { return variable_.substr(variable_.find('.') + 1); }
    /// The formula of the variable after `as`.
    [[nodiscard]] std::optional<FormulaId> named() const { return named_; }

    /// Whether its condition holds.
    [[nodiscard]] bool shows(const Formulas::Results& results) const;
    /// None if the author wrote no text. A value that is missing reads as a dash.
    [[nodiscard]] std::optional<std::string> text(const Formulas& formulas,
                                                  const Formulas::Results& results) const;

private:
    struct Piece {
        std::string words;
        std::optional<FormulaId> value;  // It comes after them.
    };

    std::string variable_;
    std::optional<int> hue_;
    ShapeKind line_ = ShapeKind::Line;
    std::optional<FormulaId> named_;
    std::optional<FormulaId> condition_;
    std::vector<Piece> text_;
};

/// Refuses the statement unless the formula is good and has so many numbers. Zero takes any.
void expectNumbers(Statement& statement, const Formulas& formulas, FormulaId id, int count);

}  // namespace fragscope
