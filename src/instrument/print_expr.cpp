#include <algorithm>
#include <array>

#include "instrument/printer.h"
#include "program/builtins.h"
#include "program/operator_text.h"

namespace fragscope {
namespace {

/// NVIDIA's compiler makes `pow(f(x), 2.0)` into `f(x) * f(x)`, side effects and all. The other
/// built-ins of two operands that have undefined cases could be expanded the same way.
bool mayRepeatOperand(const Expr& call) {
    return behaviorOf(call).hazard.when != nullptr && call.operands.size() == 2 &&
           call.constant.empty() && call.operands[0]->kind != ExprKind::Variable &&
           !constantOf(*call.operands[1]).empty();
}

/// WebGL2 lets no comma have an array, or a struct that holds one, on either side.
bool isKeptFromCommas(const Type& type) {
    return (type.isArray() || type.structure) && !holdsSampler(type);
}

}  // namespace

std::string ExprPrinter::operand(const Expr& expr) {
    const bool loose = expr.kind >= ExprKind::Unary && expr.kind <= ExprKind::Postfix;
    return loose ? glslText({"(", whole(expr), ")"}) : whole(expr);
}

std::string ExprPrinter::whole(const Expr& expr) {
    // Rounding takes a call, which no constant expression can have.
    if (muted_ && expr.type.isF16 && !expr.constant.empty())
        return spelling_.constant(expr.type, expr.constant);
    std::string text = half_.valueOf(expr, untapped(expr));
    return wants(expr.site) ? recorder_.tap(expr.site, std::move(text)) : text;
}

std::string ExprPrinter::unrecorded(const Expr& expr) {
    const bool wasMuted = std::exchange(muted_, true);
    std::string text = operand(expr);
    muted_ = wasMuted;
    return text;
}

std::string ExprPrinter::untapped(const Expr& expr) {
    switch (expr.kind) {
        case ExprKind::Literal: return spelling_.constant(expr.type, expr.constant);
        case ExprKind::Variable:
            if (expr.variable->system == SystemValue::Limit) {
                return glslConstant(expr.type, expr.variable->constant);
            }
            return spelling_.nameOf(*expr.variable);
        case ExprKind::Member:
        case ExprKind::Swizzle:
        case ExprKind::Index: return access(expr, operand(*expr.operands[0]));
        case ExprKind::Unary: return printedOperator(expr.op).text + operand(*expr.operands[0]);
        case ExprKind::Binary: return chain(expr);
        case ExprKind::Ternary:
            return glslText({operand(*expr.operands[0]), " ? ", operand(*expr.operands[1]), " : ",
                             operand(*expr.operands[2])});
        case ExprKind::Assign:
        case ExprKind::Prefix:
        case ExprKind::Postfix: return afterWrites(expr, write(expr));
        case ExprKind::Construct:
        case ExprKind::Builtin:
        case ExprKind::Call: break;
    }
    // A call of a function of ours would be no constant expression.
    if (muted_ && expr.overload && !expr.constant.empty() &&
        !expr.overload->builtin().inEs300.empty())
        return spelling_.constant(expr.type, expr.constant);
    const Expr* index = openSamplerIndex(expr);
    return index ? callWithEachSampler(expr, *index) : call(expr);
}

std::string ExprPrinter::chain(const Expr& last) {
    std::vector<const Expr*> links{&last};
    while (links.back()->operands[0]->kind == ExprKind::Binary) {
        links.push_back(links.back()->operands[0]);
    }
    std::string text = operand(*links.back()->operands[0]);
    while (true) {
        const Expr& link = *links.back();
        links.pop_back();
        const PrintedOperator op = printedOperator(link.op);
        const std::string right = operand(*link.operands[1]);
        if (link.op == Operator::Comma) {
            text = sequence(dropped(link.operands[0]->type, std::move(text)), link.type, right);
        } else {
            text += glslText({" ", op.text, " ", right});
        }
        if (links.empty()) return text;
        text = half_.valueOf(link, std::move(text));
        if (wants(link.site)) text = recorder_.tap(link.site, std::move(text));
        if (op.binding < printedOperator(links.back()->op).binding) {
            text = glslText({"(", text, ")"});
        }
    }
}

std::string ExprPrinter::dropped(const Type& type, std::string value) {
    if (!isKeptFromCommas(type)) return value;
    spelling_.require(
        glslText({"bool fs_drop(", spelling_.declare(type, "v"), ") { return true; }\n"}));
    return glslText({"fs_drop((", value, "))"});
}

std::string ExprPrinter::sequence(std::string first, const Type& type, std::string_view value) {
    if (!isKeptFromCommas(type)) return std::move(first.append(" , ").append(value));
    spelling_.require(glslText({spelling_.declare(type, "fs_last("), "bool first, ",
                                spelling_.declare(type, "v"), ") { return v; }\n"}));
    return glslText({"fs_last((", first, ", true), ", value, ")"});
}

std::string ExprPrinter::access(const Expr& expr, std::string base, Indices indices) {
    if (expr.kind == ExprKind::Member) return glslText({base, ".m", std::to_string(expr.member)});
    if (expr.kind == ExprKind::Swizzle) {
        base += '.';
        for (std::size_t i = 0; i < expr.type.rows; ++i) base += "xyzw"[expr.swizzle[i]];
        return base;
    }
    const Expr& index = *expr.operands[1];
    for (const auto& [fixed, value] : fixedIndices_) {
        if (fixed == &expr) return glslText({base, "[", std::to_string(value), "]"});
    }
    if (!constantOf(index).empty()) {
        return glslText(
            {base, "[", indices == Indices::Kept ? unrecorded(index) : operand(index), "]"});
    }
    const std::string kept = "fs_index" + std::to_string(expr.site);
    if (indices == Indices::Kept) return glslText({base, "[", kept, "]"});
    if (indices == Indices::Keeping) spelling_.require(spelling_.declare(index.type, kept) + ";\n");
    base += indices == Indices::Keeping ? glslText({"[", kept, " = "}) : "[";
    const std::string last = std::to_string(expr.operands[0]->type.indexCount() - 1);
    if (index.type.base == Base::Uint) {
        return glslText({base, "min(", operand(index), ", ", last, "u)]"});
    }
    return glslText({base, "clamp(", operand(index), ", 0, ", last, ")]"});
}

std::string ExprPrinter::place(const Expr& expr, Indices indices) {
    if (!isAccess(expr)) return spelling_.nameOf(*expr.variable);
    return access(expr, place(*expr.operands[0], indices), indices);
}

std::string ExprPrinter::target(const Expr& expr, SiteId store) {
    const bool speltAgain =
        (!muted_ && recorder_.wantedPartOf(store)) || half_.narrows(expr.type, expr.precision);
    return place(expr, speltAgain ? Indices::Keeping : Indices::Computed);
}

/// `text`, and then in half mode the rounding of what it stored in `target`.
std::string ExprPrinter::narrowed(const Expr& store, const Expr& target, std::string text) {
    if (!half_.narrows(target.type, target.precision)) return text;
    return recorder_.then(store.type, text,
                          half_.narrow(target.type, place(target, Indices::Kept)));
}

/// A target cannot be wrapped in a call, so a wanted part of it is spelt again and recorded apart.
std::string ExprPrinter::readOfTarget(const Expr& expr) {
    for (const Expr* part = &expr;; part = part->operands[0]) {
        if (wants(part->site) && !part->hasEffects) {
            return recorder_.record(part->site, unrecorded(*part));
        }
        if (!isAccess(*part)) return {};
    }
}

std::string ExprPrinter::write(const Expr& expr) {
    const std::string_view op = printedOperator(expr.op).text;
    const std::string left = target(*expr.operands[0], expr.writes[0]);
    const std::string read = expr.op == Operator::None ? "" : readOfTarget(*expr.operands[0]);
    if (expr.kind == ExprKind::Assign) {
        std::string right = operand(*expr.operands[1]);
        if (!read.empty()) right = recorder_.then(expr.operands[1]->type, right, read);
        if (expr.op != Operator::None)
            return narrowed(expr, *expr.operands[0], glslText({left, " ", op, "= ", right}));
        return glslText({left, " = ", half_.stored(*expr.operands[1], expr.precision, right)});
    }
    const std::string step =
        expr.kind == ExprKind::Prefix ? glslText({op, op, left}) : glslText({left, op, op});
    return narrowed(expr, *expr.operands[0], read.empty() ? step : glslText({read, ", ", step}));
}

std::string ExprPrinter::call(const Expr& expr) {
    std::string reads;
    std::string held;
    std::string arguments;
    auto store = expr.writes.begin();
    for (std::size_t i = 0; i < expr.operands.size(); ++i) {
        const Expr& argument = *expr.operands[i];
        const Direction direction = directionOfArgument(expr, i);
        if (direction == Direction::InOut) reads += readOfTarget(argument);
        if (i > 0) arguments += ", ";
        if (i == 0 && !muted_ && recorder_.countsEachRun() && mayRepeatOperand(expr)) {
            const std::string name = "fs_held" + std::to_string(expr.site);
            spelling_.require(spelling_.declare(argument.type, name) + ";\n");
            held = glslText({name, " = ", operand(argument)});
            arguments += name;
        } else {
            arguments +=
                direction == Direction::In ? operand(argument) : target(argument, *store++);
        }
    }
    std::string name;
    if (expr.kind == ExprKind::Construct) {
        name = spelling_.nameOf(expr.type);
    } else if (expr.kind == ExprKind::Builtin) {
        name = half_.nameOfBuiltin(expr);
    } else {
        name = spelling_.nameOf(*expr.function);
        const std::string place = recorder_.argumentOf(expr);
        arguments += glslText({arguments.empty() || place.empty() ? "" : ", ", place});
    }
    std::string text = glslText({name, "(", arguments, ")"});
    if (!held.empty()) text = glslText({"(", held, ", ", text, ")"});
    if (!reads.empty()) text = glslText({"(", sequence(reads, expr.type, text), ")"});
    for (std::size_t i = 0; i < expr.operands.size(); ++i) {
        if (directionOfArgument(expr, i) != Direction::In)
            text = narrowed(expr, *expr.operands[i], std::move(text));
    }
    return afterWrites(expr, std::move(text));
}

/// ES 1.00 lets a loop's counter choose among samplers, and ES 3.00 takes only a constant.
const Expr* ExprPrinter::openSamplerIndex(const Expr& call) const {
    for (const Expr* part : call.operands) {
        if (!holdsSampler(part->type)) continue;
        for (; isAccess(*part); part = part->operands[0]) {
            if (part->kind == ExprKind::Index && constantOf(*part->operands[1]).empty() &&
                std::ranges::none_of(fixedIndices_,
                                     [&](const auto& fixed) { return fixed.first == part; })) {
                return part;
            }
        }
    }
    return nullptr;
}

std::string ExprPrinter::callWithEachSampler(const Expr& expr, const Expr& index) {
    const std::uint32_t count = index.operands[0]->type.indexCount();
    std::string text = "(";
    for (std::uint32_t i = 0; i < count; ++i) {
        const bool last = i + 1 == count;
        if (!last)
            text += glslText({operand(*index.operands[1]), " <= ", std::to_string(i), " ? "});
        fixedIndices_.emplace_back(&index, i);
        text += untapped(expr);
        fixedIndices_.pop_back();
        text += last ? ")" : " : ";
    }
    return text;
}

std::string ExprPrinter::afterWrites(const Expr& expr, std::string text) {
    for (const SiteId site : expr.writes) {
        if (wants(site)) text = recorder_.then(expr.type, text, recorder_.recordVariable(site));
        if (const Expr* part = muted_ ? nullptr : recorder_.wantedPartOf(site)) {
            text = recorder_.then(expr.type, text,
                                  recorder_.recordPartOf(site, place(*part, Indices::Kept)));
        }
    }
    return text;
}

}  // namespace fragscope
