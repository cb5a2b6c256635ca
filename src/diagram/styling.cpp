#include "diagram/styling.h"

#include <algorithm>

#include "diagram/sheet.h"

namespace fragscope {

int Palette::hueOf(const std::string& variable) {
    const auto index = std::ranges::find(variables_, variable) - variables_.begin();
    if (index == std::ssize(variables_)) variables_.push_back(variable);
    return static_cast<int>(index % kHueCount);
}

std::string labelValue(const Type& type, glm::dvec4 value) {
    std::string text;
    for (int i = 0; i < type.rows; ++i) {
        text += i == 0 ? "" : ", ";
        if (type.base == Base::Bool) {
            text += value[i] != 0 ? "true" : "false";
        } else {
            text += labelNumber(value[i], type.base == Base::Float ? 3 : 10);
        }
    }
    return type.rows > 1 ? "(" + text + ")" : text;
}

Styling::Styling(Statement& statement, const std::string& subject, const Outline& outline,
                 Formulas& formulas) {
    const std::string* as = statement.clause("as");
    const Variable* variable = variableNamed(outline, as ? *as : subject);
    if (variable) variable_ = as ? *as : subject;
    if (as && variable) named_ = formulas.add(*as);
    if (as && !variable) statement.refuse("the shader has no variable `" + *as + "`");
    if (const std::string* condition = statement.clause("if"))
        condition_ = formulas.add(*condition);
    if (statement.clause("dashed")) line_ = ShapeKind::Dashed;

    if (!statement.label) return;
    std::string_view rest = *statement.label;
    for (std::size_t open = 0; (open = rest.find('{')) != std::string_view::npos;) {
        const std::size_t close = rest.find('}', open);
        if (close == std::string_view::npos) {
            statement.refuse("its text has a `{` with no `}`");
            return;
        }
        text_.push_back({std::string(rest.substr(0, open)),
                         formulas.add(std::string(rest.substr(open + 1, close - open - 1)))});
        rest.remove_prefix(close + 1);
    }
    text_.push_back({std::string(rest), {}});
}

void Styling::check(Statement& statement, const Formulas& formulas, Palette& palette) {
    if (named_) expectNumbers(statement, formulas, *named_, 0);
    if (condition_) expectNumbers(statement, formulas, *condition_, 1);
    for (const Piece& piece : text_) {
        if (piece.value) expectNumbers(statement, formulas, *piece.value, 0);
    }
    if (!statement.flaw && !variable_.empty()) hue_ = palette.hueOf(variable_);
}

bool Styling::shows(const Formulas::Results& results) const {
    return !condition_ || (!results[*condition_].empty() && results[*condition_][0].x != 0);
}

std::optional<std::string> Styling::text(const Formulas& formulas,
                                         const Formulas::Results& results) const {
    if (text_.empty()) return {};
    std::string text;
    for (const auto& [words, value] : text_) {
        text += words;
        if (!value) continue;
        text +=
            results[*value].empty() ? "–" : labelValue(formulas.typeOf(*value), results[*value][0]);
    }
    return text;
}

void expectNumbers(Statement& statement, const Formulas& formulas, FormulaId id, int count) {
    if (const Refusal& flaw = formulas.flawOf(id)) {
        statement.refuse(*flaw);
    } else if (count != 0 && formulas.typeOf(id).rows != count) {
        statement.refuse("`" + formulas.textOf(id) + "` is a " +
                         formulas.typeOf(id).name(formulas.copy()->language()) + ", not a " +
                         (count == 1 ? "number" : "vec" + std::to_string(count)));
    }
}

}  // namespace fragscope
