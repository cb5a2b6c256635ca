#include "inspect/color_guess.h"

#include <string>

#include "glsl/builtins.h"
#include "glsl/word_list.h"

namespace fragscope {
namespace {

bool canBeColor(const Type& type) {
    return type.isVector() && type.base == Base::Float && type.rows >= 3;
}

/// `skyColor2`, `SKY_COLOR` and `colorA` all end in `color`.
std::string lastWordOf(std::string_view name) {
    const auto isLower = [](char c) { return c >= 'a' && c <= 'z'; };
    const auto isUpper = [](char c) { return c >= 'A' && c <= 'Z'; };
    while (!name.empty() && !isLower(name.back()) && !isUpper(name.back())) name.remove_suffix(1);
    if (name.size() > 2 && isUpper(name.back()) && isLower(name[name.size() - 2])) {
        name.remove_suffix(1);
    }
    std::string word;
    char previous = 0;
    for (const char c : name) {
        if (previous == '_' || (isLower(previous) && isUpper(c))) word.clear();
        word += isUpper(c) ? static_cast<char>(c - 'A' + 'a') : c;
        previous = c;
    }
    return word;
}

bool isNamedAsGeometry(std::string_view name) {
    return isOneOf(lastWordOf(name),
                   "p q n v pos position point normal nor norm dir direction ro rd ray origin uv "
                   "coord coords resolution mouse view offset size axis center centre date");
}

/// The variable that `expr` names or takes a part of, unless that part is a struct's member.
const Variable* namedVariable(const Expr* expr) {
    while (expr->kind == ExprKind::Swizzle || expr->kind == ExprKind::Index) {
        expr = expr->operands[0];
    }
    return expr->kind == ExprKind::Variable ? expr->variable : nullptr;
}

/// Spreads "is a colour" backwards from where it is certain.
class ColorSpread {
public:
    explicit ColorSpread(const Shader& shader)
        : program_(*shader.fragment),
          guess_{std::vector<bool>(program_.sites.size()),
                 std::vector<bool>(program_.variables.size())},
          geometric_(program_.variables.size()),
          sources_(program_.variables.size()),
          sourceVariables_(program_.variables.size()),
          returns_(program_.functions.size()) {
        for (const Expr& expr : program_.exprs) noteExpression(expr);
        for (const Site& site : program_.sites) {
            if (site.kind == SiteKind::Declare && site.expr) noteSource(site.variable, *site.expr);
            if (site.kind == SiteKind::Return && site.expr) {
                returns_[site.function->id].push_back(site.expr);
            }
        }
        for (const Uniform& uniform : shader.uniforms) {
            const std::uint32_t id = uniform.variable->id;
            const bool ours =
                id < program_.variables.size() && &program_.variables[id] == uniform.variable;
            if (ours && uniform.annotation.color) markVariable(*uniform.variable);
        }
        for (const Variable& variable : program_.variables) {
            if (&variable == program_.color || isNamedAsColor(variable.name, variable.type)) {
                markVariable(variable);
            }
        }
    }

    ColorGuess finish() {
        while (!pending_.empty()) {
            const Expr& expr = *pending_.back();
            pending_.pop_back();
            spreadFrom(expr);
        }
        for (SiteId id = 0; id < program_.sites.size(); ++id) {
            const Site& site = program_.sites[id];
            const Variable* variable =
                site.kind == SiteKind::Expression ? namedVariable(site.expr) : site.variable;
            if (variable) {
                guess_.sites[id] = canBeColor(site.type) && guess_.variables[variable->id];
            } else if (site.kind == SiteKind::Return && site.expr) {
                guess_.sites[id] = guess_.sites[site.expr->site];
            }
        }
        return std::move(guess_);
    }

private:
    void noteSource(const Variable* variable, const Expr& source) {
        if (!variable) return;
        sources_[variable->id].push_back(&source);
        if (source.overload && isOneOf(source.overload->builtin->name, "normalize cross reflect")) {
            geometric_[variable->id] = true;
        }
    }

    void noteExpression(const Expr& expr) {
        if (expr.kind == ExprKind::Assign) {
            noteSource(namedVariable(expr.operands[0]), *expr.operands[1]);
        }
        if (expr.kind == ExprKind::Member) {
            const auto& member = expr.operands[0]->type.structure->members[expr.member];
            if (isNamedAsColor(member.name, member.type)) pending_.push_back(&expr);
        }
        const bool measures =
            expr.overload && isOneOf(expr.overload->builtin->name,
                                     "length distance dot cross normalize reflect refract");
        for (std::size_t i = 0; i < expr.operands.size(); ++i) {
            const Variable* argument = namedVariable(expr.operands[i]);
            if (measures && argument) geometric_[argument->id] = true;
            if (expr.kind != ExprKind::Call) continue;
            const Variable* parameter = expr.function->parameters[i];
            if (parameter->direction != Direction::Out) noteSource(parameter, *expr.operands[i]);
            if (parameter->direction != Direction::In && argument) {
                sourceVariables_[argument->id].push_back(parameter);
            }
        }
    }

    void markVariable(const Variable& variable) {
        if (guess_.variables[variable.id]) return;
        guess_.variables[variable.id] = true;
        pending_.insert(pending_.end(), sources_[variable.id].begin(), sources_[variable.id].end());
        for (const Variable* parameter : sourceVariables_[variable.id]) markVariable(*parameter);
    }

    void spreadFrom(const Expr& expr) {
        if (!canBeColor(expr.type) || guess_.sites[expr.site]) return;
        guess_.sites[expr.site] = true;
        std::span<const Expr* const> blended = expr.operands;
        if (const Variable* variable = namedVariable(&expr)) {
            if (!geometric_[variable->id] && !isNamedAsGeometry(variable->name) &&
                !variable->type.isMatrix()) {
                markVariable(*variable);
            }
            return;
        }
        if (expr.kind == ExprKind::Call) {
            std::vector<const Expr*>& returns = returns_[expr.function->id];
            pending_.insert(pending_.end(), returns.begin(), returns.end());
            returns.clear();
            return;
        }
        if (expr.kind == ExprKind::Builtin) {
            const std::string_view name = expr.overload->builtin->name;
            if (!isOneOf(name, "mix min max clamp pow sqrt tanh")) return;
            blended = blended.first(isOneOf(name, "mix min max") ? 2 : 1);
        }
        pending_.insert(pending_.end(), blended.begin(), blended.end());
    }

    const Program& program_;
    ColorGuess guess_;
    std::vector<bool> geometric_;
    std::vector<std::vector<const Expr*>> sources_;
    std::vector<std::vector<const Variable*>>
        sourceVariables_;  // The `out` parameters that fill it.
    std::vector<std::vector<const Expr*>> returns_;
    std::vector<const Expr*> pending_;
};

}  // namespace

bool isNamedAsColor(std::string_view name, const Type& type) {
    return canBeColor(type) &&
           isOneOf(lastWordOf(name), "col color colour clr rgb rgba tint albedo ink");
}

ColorGuess guessColors(const Shader& shader) { return ColorSpread(shader).finish(); }

}  // namespace fragscope
