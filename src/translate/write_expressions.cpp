// The ExprWriter's names, numbers and choices, and the order of operands.

#include <algorithm>
#include <cmath>
#include <utility>

#include "translate/expr_writer.h"

namespace fragscope::wgsl {
namespace {

/// What is written twice at each of many levels would soon fill the memory.
constexpr std::size_t kLongestRepeatedConstant = 200;
constexpr std::size_t kLongestRepeatedFormula = 10'000;

void addStructsIn(const Type& type, std::set<const StructType*>& structs) {
    if (!type.structure || !structs.insert(type.structure).second) return;
    for (const StructType::Member& member : type.structure->members)
        addStructsIn(member.type, structs);
}

/// What commas set apart, in order.
std::vector<const Expr*> sequenceOf(const Expr& expr) {
    std::vector<const Expr*> parts;
    const Expr* rest = &expr;
    for (; rest->op == Operator::Comma; rest = rest->operands[0])
        parts.push_back(rest->operands[1]);
    parts.push_back(rest);
    std::ranges::reverse(parts);
    return parts;
}

}  // namespace

bool isFinite(const Type& type, std::span<const Word> value) {
    for (std::uint32_t i = 0; i < value.size(); ++i) {
        if (!std::isfinite(numberOf(type.baseAt(i), value[i]))) return false;
    }
    return true;
}

const Variable* returnedParameter(const Function& function) {
    const auto isOutput = [](const Variable* each) { return each->direction != Direction::In; };
    if (function.result.base != Base::Void ||
        std::ranges::count_if(function.parameters, isOutput) != 1) {
        return nullptr;
    }
    return *std::ranges::find_if(function.parameters, isOutput);
}

ExprWriter::ExprWriter(const Shader& shader, const Program& program, ModuleNames& names,
                       ModuleNeeds& needs)
    : shader_(shader), program_(program), names_(names), needs_(needs), effects_(program) {
    names.turnTo(shader, program.stage);
    for (const Variable& each : program.variables) {
        if (each.storage == Storage::Uniform) addStructsIn(each.type, inBuffers_);
    }
}

std::string ExprWriter::formula(const Expr& expr,
                                std::function<std::optional<std::string>(const Variable&)> rename) {
    rename_ = std::move(rename);
    names_.turnTo(shader_, program_.stage);
    needs_ = {};
    std::string text;
    const Lines before = apart([&] { text = value(expr).text; });
    return before.empty() && needs_.refusal.empty() && needs_.helpers.empty() ? text : "";
}

void ExprWriter::refuse(const std::string& reason) {
    if (needs_.refusal.empty()) needs_.refusal = reason;
}

std::string ExprWriter::bufferTypeOf(Type type) const {
    if (type.base == Base::Bool) type.base = Base::Uint;
    return names_.of(type);
}

bool ExprWriter::isPointer(const Variable& variable) {
    return variable.direction != Direction::In && variable.function &&
           returnedParameter(*variable.function) != &variable;
}

Lines ExprWriter::apart(const std::function<void()>& write) {
    Lines outer = std::exchange(before_, {});
    write();
    return std::exchange(before_, std::move(outer));
}

std::string ExprWriter::temporaryName(const std::string& like) {
    for (;;) {
        std::string name = ModuleNames::numbered(like, ++temporaries_[like]);
        if (!names_.isTaken(name)) return name;
    }
}

Code ExprWriter::kept(const Code& code, const std::string& like,
                      std::optional<std::size_t> position) {
    Code name = nameCode(temporaryName(like));
    name.isSettled = true;
    before_.insert(before_.begin() + static_cast<std::ptrdiff_t>(position.value_or(before_.size())),
                   "let " + name.text + " = " + code.text + ";");
    return name;
}

Code ExprWriter::repeatable(const Code& code) {
    const std::size_t longest = rename_ ? kLongestRepeatedFormula : kLongestRepeatedConstant;
    const bool isHarmless = (code.isConst || rename_) && code.text.size() < longest;
    Code result = code.isShort || isHarmless ? code : kept(code);
    result.startsLine = false;
    return result;
}

bool ExprWriter::startsLine(Span before, Span at) const {
    const SourceFile& file = shader_.files[at.file];
    return !rename_ && before.file == at.file && before.end <= at.begin &&
           file.lineOf(before.end) < file.lineOf(at.begin);
}

std::vector<Code> ExprWriter::operands(const Expr& expr,
                                       const std::function<Code(std::size_t)>& write) {
    std::vector<Code> codes;
    std::vector<std::size_t> ends{before_.size()};  // Of each one's statements.
    for (const Expr* operand : expr.operands) {
        codes.push_back(write ? write(codes.size()) : value(*operand));
        ends.push_back(before_.size());
    }
    // One that has statements runs before those on its left, unless they have statements too.
    std::vector<const Expr*> early;
    for (std::size_t i = codes.size(); i-- > 0;) {
        const Expr& operand = *expr.operands[i];
        const bool isOvertaken =
            !codes[i].isSettled && std::ranges::any_of(early, [&](const Expr* later) {
                return effects_.conflict(operand, *later);
            });
        if (isOvertaken) codes[i] = kept(codes[i], "held", ends[i + 1]);
        if (isOvertaken || ends[i + 1] > ends[i]) early.push_back(&operand);
        const Span start{expr.span.file, expr.span.begin, expr.span.begin};
        codes[i].startsLine = startsLine(i > 0 ? expr.operands[i - 1]->span : start, operand.span);
    }
    return codes;
}

Code ExprWriter::literal(const Type& type, std::span<const Word> words) {
    if (type.isScalar() && isFinite(type, words.first(1))) return numberCode(type.base, words[0]);
    // WGSL has no constant that is not finite.
    if (type.isScalar())
        return callCode("bitcast<f32>", {kept(numberCode(Base::Uint, words[0]), "bits")});
    std::vector<Code> parts;
    for (std::size_t offset = 0; offset < type.scalarCount();) {
        Type part = type.isBasic()   ? Type::of(type.base)
                    : type.isArray() ? type.indexed()
                                     : type.structure->members[parts.size()].type;
        if (part.base == Base::Bool && !type.isArray() && inBuffers_.contains(type.structure))
            part.base = Base::Uint;
        const std::size_t count = part.scalarCount();
        std::vector<Word> own(words.begin() + offset, words.begin() + offset + count);
        if (type.baseAt(offset) == Base::Bool && part.base == Base::Uint)
            std::ranges::transform(own, own.begin(), [](Word word) { return Word{word != 0}; });
        parts.push_back(literal(part, own));
        offset += count;
    }
    return callCode(names_.of(type), parts);
}

Code ExprWriter::variable(const Variable& variable) {
    if (rename_) {
        if (const std::optional<std::string> name = rename_(variable)) return nameCode(*name);
    }
    if (variable.system == SystemValue::Limit) return literal(variable.type, variable.constant);
    const auto prefix = prefixes_.find(&variable);
    Code code = nameCode((prefix == prefixes_.end() ? "" : prefix->second) + names_.of(variable));
    if (isPointer(variable)) return unaryCode("*", code);
    code.isConst = constants_.contains(&variable);
    code.isSettled = effects_.storesTo(variable) == 0;
    return code;
}

std::string ExprWriter::lettersOf(const Expr& swizzle) const {
    std::string axes;
    std::string colors;
    for (std::size_t i = 0; i < swizzle.type.rows; ++i) {
        axes += "xyzw"[swizzle.swizzle.at(i)];
        colors += "rgba"[swizzle.swizzle.at(i)];
    }
    const std::string_view written =
        std::string_view(shader_.files[swizzle.span.file].text()).substr(0, swizzle.span.end);
    return "." + (written.substr(0, written.find_last_not_of(") ") + 1).ends_with("." + colors)
                      ? colors
                      : axes);
}

bool ExprWriter::holdsNumber(const Expr& place) const {
    if (place.type.base != Base::Bool) return false;
    const Expr* part = &place;
    while (part->kind == ExprKind::Swizzle || part->kind == ExprKind::Index)
        part = part->operands[0];
    if (part->kind == ExprKind::Member)
        return inBuffers_.contains(part->operands[0]->type.structure);
    return part->variable && part->variable->storage == Storage::Uniform &&
           !(rename_ && rename_(*part->variable));
}

Code ExprWriter::access(const Expr& expr) {
    if (expr.kind == ExprKind::Variable) return variable(*expr.variable);
    const Expr& base = *expr.operands[0];
    const bool isPart =
        (base.kind == ExprKind::Variable || isAccess(base)) && !macroNames_.contains(&base);
    Code whole = isPart ? access(base) : value(base);
    if (expr.kind == ExprKind::Member)
        return partCode(whole,
                        "." + ModuleNames::member(base.type.structure->members[expr.member].name));
    if (expr.kind == ExprKind::Swizzle)
        return base.type.isScalar() ? splat(whole, base.type, expr.type.rows)
                                    : partCode(whole, lettersOf(expr));
    // A variable is read once its index is known, in both languages.
    if (!whole.isShort && effects_.conflict(base, *expr.operands[1])) whole = kept(whole);
    return elementCode(whole, value(*expr.operands[1]));
}

Code ExprWriter::value(const Expr& expr) {
    const auto macro = macroNames_.find(&expr);
    return macro == macroNames_.end() ? spelledOut(expr) : constantCode(macro->second);
}

Code ExprWriter::spelledOut(const Expr& expr) {
    switch (expr.kind) {
        case ExprKind::Literal: {
            if (!expr.type.isScalar() || !isFinite(expr.type, expr.constant))
                return literal(expr.type, expr.constant);
            const std::string_view text = shader_.files[expr.span.file].text();
            return numberCode(expr.type.base, expr.constant[0],
                              text.substr(expr.span.begin, expr.span.end - expr.span.begin));
        }
        case ExprKind::Variable:
        case ExprKind::Member:
        case ExprKind::Swizzle:
        case ExprKind::Index:
            if (!holdsNumber(expr) || !expr.type.isBasic()) return access(expr);
            return expr.type.isScalar()
                       ? binaryCode(Operator::NotEqual, access(expr), constantCode("0u"))
                       : callCode(names_.of(expr.type), {access(expr)});
        case ExprKind::Unary: return unary(expr);
        case ExprKind::Ternary: return *choice(expr);
        case ExprKind::Assign: return assignment(expr, true);
        case ExprKind::Prefix:
        case ExprKind::Postfix: return increment(expr, true);
        case ExprKind::Construct: return construct(expr);
        case ExprKind::Builtin: return builtin(expr);
        case ExprKind::Call: return call(expr, true);
        case ExprKind::Binary: break;
    }
    if (expr.op != Operator::Comma) return chain(expr);
    effect(*expr.operands[0]);
    Code last = value(*expr.operands[1]);
    // GLSL's value is not known as a constant's is, so WGSL's must not be one.
    return last.isConst ? kept(last) : last;
}

void ExprWriter::addBranches(const Code& test, const Lines& ifTrue, const Lines& ifFalse) {
    if (ifTrue.empty() && !ifFalse.empty()) return addBranches(unaryCode("!", test), ifFalse, {});
    std::string text = blockOf("if (" + test.text + ")", ifTrue);
    if (ifFalse.size() == 1 && ifFalse[0].starts_with("if (")) {
        text += " else " + ifFalse[0];
    } else if (!ifFalse.empty()) {
        text += blockOf(" else", ifFalse);
    }
    before_.push_back(std::move(text));
}

std::optional<Code> ExprWriter::choice(const Expr& expr, const std::string& sink) {
    Code test = value(*expr.operands[0]);
    std::array<std::optional<Code>, 2> arms;
    std::array<Lines, 2> lines;
    for (std::size_t i = 0; i < 2; ++i) {
        const Expr& arm = *expr.operands[i + 1];
        const bool sinks =
            !sink.empty() && arm.kind == ExprKind::Ternary && !macroNames_.contains(&arm);
        lines.at(i) = apart([&] { arms.at(i) = sinks ? choice(arm, sink) : value(arm); });
    }
    // `select` works out both, and then the test.
    const bool isHarmless = rename_ || (effects_.isHarmless(*expr.operands[1]) &&
                                        effects_.isHarmless(*expr.operands[2]));
    if (lines[0].empty() && lines[1].empty() && isHarmless && expr.type.isBasic() &&
        !expr.type.isMatrix()) {
        if (test.stores) test = kept(test, "test");
        if (test.isConst && arms[0]->abstract) arms[1] = concreteCode(*arms[1], expr.type.base);
        return callCode("select", {*arms[1], *arms[0], test});
    }
    std::optional<Code> result;
    if (sink.empty()) {
        result = nameCode(temporaryName("chosen"));
        result->isSettled = true;
        before_.push_back("var " + result->text + ": " + names_.of(expr.type) + ";");
    }
    for (std::size_t i = 0; i < 2; ++i) {
        if (arms.at(i))
            lines.at(i).push_back((result ? result->text + " = " : sink) + arms.at(i)->text + ";");
    }
    addBranches(test, lines[0], lines[1]);
    return result;
}

void ExprWriter::effect(const Expr& whole) {
    for (const Expr* part : sequenceOf(whole)) {
        const Expr& expr = *part;
        const auto effectOf = [&](std::size_t i) {
            return apart([&] { effect(*expr.operands[i]); });
        };
        if (!expr.hasEffects) continue;
        if (expr.op == Operator::Comma) {
            effect(expr);
        } else if (expr.kind == ExprKind::Assign) {
            assignment(expr, false);
        } else if (expr.kind == ExprKind::Prefix || expr.kind == ExprKind::Postfix) {
            increment(expr, false);
        } else if (expr.kind == ExprKind::Call) {
            call(expr, false);
        } else if (expr.kind == ExprKind::Ternary) {
            const Code test = value(*expr.operands[0]);
            const Lines ifTrue = effectOf(1);
            addBranches(test, ifTrue, effectOf(2));
        } else if (expr.op == Operator::And || expr.op == Operator::Or) {
            const Code test = value(*expr.operands[0]);
            addBranches(expr.op == Operator::And ? test : unaryCode("!", test), effectOf(1), {});
        } else if (const Code code = value(expr); code.stores) {
            before_.push_back("_ = " + code.text + ";");
        }
    }
}

}  // namespace fragscope::wgsl
