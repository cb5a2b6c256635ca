#include "inspect/color_guess.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "program/builtins.h"

namespace fragscope {
namespace {

bool canBeColor(const Type& type) {
    return type.isVector() && type.base == Base::Float && type.rows >= 3;
}

/// `skyColor2`, `fill1Color`, `SKY_COLOR` and `colorA` all end in `color`.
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
        const bool afterLetter = isLower(previous) || isUpper(previous);
        if (!afterLetter || (isLower(previous) && isUpper(c))) word.clear();
        word += isUpper(c) ? static_cast<char>(c - 'A' + 'a') : c;
        previous = c;
    }
    return word;
}

constexpr auto kColorWords = std::to_array<std::string_view>(
    {"col", "color", "colour", "clr", "rgb", "rgba", "tint", "albedo", "ink"});
constexpr auto kGeometryWords = std::to_array<std::string_view>(
    {"p",      "q",      "n",    "v",     "pos",       "position",   "point",
     "normal", "nor",    "norm", "dir",   "direction", "ro",         "rd",
     "ray",    "origin", "uv",   "coord", "coords",    "resolution", "mouse",
     "view",   "offset", "size", "axis",  "center",    "centre",     "date"});

bool isNamedAsGeometry(std::string_view name) {
    return std::ranges::count(kGeometryWords, lastWordOf(name)) > 0;
}

/// Spreads "is a colour" backwards from where it is certain.
class ColorSpread {
public:
    ColorSpread(const Shader& shader, const Program& program)
        : program_(program), sites_(program_.sites.size()), returns_(program_.functions.size()) {
        for (const Variable& variable : program_.variables) addHolder(variable.name, variable.type);
        for (const StructType& structure : program_.structs) {
            firstMembers_.push_back(holders_.size());
            for (const auto& member : structure.members) addHolder(member.name, member.type);
        }
        for (const Expr& expr : program_.exprs) noteExpression(expr);
        for (const Site& site : program_.sites) {
            if (site.kind == SiteKind::Declare && site.expr) {
                noteSource(&holders_[site.variable->id], *site.expr);
            }
            if (site.kind == SiteKind::Return && site.expr) {
                returns_[site.function->id].push_back(site.expr);
            }
        }
        for (const Uniform& uniform : shader.uniforms) {
            const std::uint32_t id = uniform.variable->id;
            const bool ours =
                id < program_.variables.size() && &program_.variables[id] == uniform.variable;
            if (ours && uniform.annotation.color) mark(holders_[id]);
        }
        if (program_.color) mark(holders_[program_.color->id]);
        for (Holder& holder : holders_) {
            if (holder.namedAsColor) mark(holder);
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
            const Holder* holder = site.variable ? &holders_[site.variable->id] : nullptr;
            if (site.kind == SiteKind::Expression || site.kind == SiteKind::Part) {
                holder = holderOf(site.expr);
            }
            if (holder) {
                sites_[id] = canBeColor(site.type) && holder->isColor;
            } else if (site.kind == SiteKind::Return && site.expr) {
                sites_[id] = sites_[site.expr->site];
            }
        }
        ColorGuess guess{std::move(sites_)};
        for (const Variable& variable : program_.variables) {
            guess.variables.push_back(holders_[variable.id].isColor);
        }
        return guess;
    }

private:
    /// A variable, or one member of a struct in all the values of that struct.
    struct Holder {
        bool namedAsColor = false;
        bool geometric = false;
        bool isColor = false;
        std::vector<const Expr*> sources{};
        std::vector<const Variable*> sourceParameters{};  // The `out` ones that fill it.
    };

    void addHolder(std::string_view name, const Type& type) {
        holders_.push_back(
            {isNamedAsColor(name, type), isNamedAsGeometry(name) || type.isMatrix()});
    }

    Holder& memberOf(const Type& type, std::size_t member) {
        return holders_[firstMembers_[type.structure->id] + member];
    }

    /// What `expr` names, or takes an element or some components of.
    Holder* holderOf(const Expr* expr) {
        while (expr->kind == ExprKind::Swizzle || expr->kind == ExprKind::Index) {
            expr = expr->operands[0];
        }
        if (expr->kind == ExprKind::Member) return &memberOf(expr->operands[0]->type, expr->member);
        return expr->kind == ExprKind::Variable ? &holders_[expr->variable->id] : nullptr;
    }

    static void noteSource(Holder* holder, const Expr& source) {
        if (!holder) return;
        holder->sources.push_back(&source);
        if (behaviorOf(source).givesGeometry) holder->geometric = true;
    }

    void noteExpression(const Expr& expr) {
        if (expr.kind == ExprKind::Assign)
            noteSource(holderOf(expr.operands[0]), *expr.operands[1]);
        const bool measures = behaviorOf(expr).takesGeometry;
        for (std::size_t i = 0; i < expr.operands.size(); ++i) {
            Holder* argument = holderOf(expr.operands[i]);
            if (measures && argument) argument->geometric = true;
            if (expr.kind != ExprKind::Call) continue;
            const Variable* parameter = expr.function->parameters[i];
            if (parameter->direction != Direction::Out) {
                noteSource(&holders_[parameter->id], *expr.operands[i]);
            }
            if (parameter->direction != Direction::In && argument) {
                argument->sourceParameters.push_back(parameter);
            }
        }
    }

    void mark(Holder& holder) {
        if (std::exchange(holder.isColor, true)) return;
        pending_.insert(pending_.end(), holder.sources.begin(), holder.sources.end());
        for (const Variable* parameter : holder.sourceParameters) mark(holders_[parameter->id]);
    }

    void spreadFrom(const Expr& expr) {
        if (!canBeColor(expr.type) || sites_[expr.site]) return;
        sites_[expr.site] = true;
        std::span<const Expr* const> blended = expr.operands;
        if (Holder* holder = holderOf(&expr)) {
            if (!holder->geometric) mark(*holder);
            return;
        }
        if (expr.kind == ExprKind::Call) {
            std::vector<const Expr*>& returns = returns_[expr.function->id];
            pending_.insert(pending_.end(), returns.begin(), returns.end());
            returns.clear();
            return;
        }
        if (expr.kind == ExprKind::Builtin) blended = blended.first(behaviorOf(expr).colorOperands);
        pending_.insert(pending_.end(), blended.begin(), blended.end());
    }

    const Program& program_;
    std::vector<bool> sites_;
    std::vector<Holder> holders_;            // The variables by id, and then the members.
    std::vector<std::size_t> firstMembers_;  // In `holders_`, by StructType::id.
    std::vector<std::vector<const Expr*>> returns_;
    std::vector<const Expr*> pending_;
};

}  // namespace

bool isNamedAsColor(std::string_view name, const Type& type) {
    return canBeColor(type) && std::ranges::count(kColorWords, lastWordOf(name)) > 0;
}

ColorGuess guessColors(const Shader& shader, const Program& program) {
    return ColorSpread(shader, program).finish();
}

}  // namespace fragscope
