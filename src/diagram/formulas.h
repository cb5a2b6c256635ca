#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "diagram/probed_run.h"
#include "figure/overrides.h"

namespace fragscope {

using FormulaId = std::size_t;

/// An author's expressions over a pixel's values, in the shader's language. They are compiled into
/// a copy of the shader whose `main` does nothing else, and which is given the variables that they
/// name as uniforms. So they have all of the language and the shader's own functions, and cannot
/// disturb its run.
class Formulas {
public:
    /// By formula, a value for each of the sweep's numbers; or none, if it could not be had.
    using Results = std::vector<std::vector<glm::dvec4>>;

    /// With a `swept` name, each formula is worked out for `count` numbers in its place.
    explicit Formulas(std::string swept = "", std::size_t count = 1)
        : swept_(std::move(swept)), count_(count) {}

    FormulaId add(std::string text);
    /// Call it once, after the last `add`.
    void compile(const Outline& outline);

    [[nodiscard]] const std::string& textOf(FormulaId id) const { return formulas_[id].text; }
    [[nodiscard]] const Refusal& flawOf(FormulaId id) const { return formulas_[id].flaw; }
    /// A scalar or a vector, unless it has a flaw.
    [[nodiscard]] const Type& typeOf(FormulaId id) const { return formulas_[id].type; }

    /// The copy of the shader, and a formula in it. Either is null after a flaw.
    [[nodiscard]] const Shader* copy() const { return shader_.get(); }
    [[nodiscard]] const Expr* exprOf(FormulaId id) const {
        return formulas_[id].flaw ? nullptr : formulas_[id].expr;
    }
    /// The name in the formulas that a uniform of the copy stands for, if it is one of ours.
    [[nodiscard]] std::optional<std::string> givenAs(const Variable& variable) const;

    /// They run at `pixel`, which is the probed one unless that is off the quad.
    [[nodiscard]] Results evaluate(const ProbedRun& run, Pixel pixel,
                                   std::span<const double> sweep = {});

private:
    struct Formula {
        std::string text;
        Refusal flaw{};
        std::string code{};                // Its line of the other `main`.
        std::vector<std::size_t> needs{};  // Indices in `given_`.
        Type type{};
        const Expr* expr = nullptr;
    };
    /// A value of the probed run that the formulas are given.
    struct Given {
        std::string name;
        const Variable* variable = nullptr;
        bool isGlobal = false;  // It is put back for the shader's functions to read.
    };

    std::size_t give(Given given);
    void translate(const Outline& outline, Formula& formula);
    [[nodiscard]] std::string otherMain(const Program& program) const;
    bool checkOnce(const Outline& outline);
    void findExpressions(int firstLine);
    [[nodiscard]] std::vector<bool> feed(const ProbedRun& run, Inputs& inputs) const;

    std::string swept_;
    std::size_t count_;
    std::vector<Formula> formulas_;
    std::vector<Given> given_;
    std::shared_ptr<const Shader> shader_;
    std::optional<Evaluator> evaluator_;
};

}  // namespace fragscope
