// The ExprWriter's assignments, and its calls of functions, which may store to their arguments.

#include <algorithm>

#include "program/builtins.h"
#include "program/operator_text.h"
#include "translate/expr_writer.h"

namespace fragscope::wgsl {
namespace {

std::string swizzleText(std::span<const std::uint8_t> components, bool usesColors) {
    std::string text = ".";
    for (const std::uint8_t each : components) text += (usesColors ? "rgba" : "xyzw")[each];
    return text;
}

/// Whether they are like `yz`, and not like `zy` or `xz`.
bool areNeighbours(const std::vector<std::uint8_t>& components) {
    return std::ranges::adjacent_find(components, [](int a, int b) { return b != a + 1; }) ==
           components.end();
}

}  // namespace

ExprWriter::Place ExprWriter::place(const Expr& target, const Expr& during) {
    if (target.kind == ExprKind::Variable) return {variable(*target.variable), target.type};
    const Type& baseType = target.operands[0]->type;
    Place whole = place(*target.operands[0], during);
    whole.holdsNumber = holdsNumber(target);
    if (target.kind == ExprKind::Swizzle) {
        std::vector<std::uint8_t> picks(target.swizzle.begin(),
                                        target.swizzle.begin() + target.type.rows);
        if (!whole.swizzle.empty()) {
            for (std::uint8_t& pick : picks) pick = whole.swizzle[pick];
        }
        whole.usesColors = lettersOf(target).find_first_of("rgba") != std::string::npos;
        whole.swizzle = picks;
        if (picks.size() > 1) return whole;
        if (!baseType.isScalar())
            whole.whole = partCode(whole.whole, swizzleText(picks, whole.usesColors));
    } else if (target.kind == ExprKind::Member) {
        whole.whole =
            partCode(whole.whole,
                     "." + ModuleNames::member(baseType.structure->members[target.member].name));
    } else {
        const Expr& source = *target.operands[1];
        Code index = value(source);
        if (!index.isSettled && (index.stores || effects_.conflict(source, during)))
            index = kept(index, "index");
        if (!whole.swizzle.empty()) {
            const std::vector<Word> picks(whole.swizzle.begin(), whole.swizzle.end());
            index = elementCode(literal(Type::of(Base::Int, baseType.rows), picks), index);
        }
        whole.whole = elementCode(whole.whole, index);
    }
    whole.swizzle.clear();
    whole.type = target.type;
    return whole;
}

Code ExprWriter::read(const Place& place) {
    Code code = place.swizzle.empty()
                    ? place.whole
                    : partCode(place.whole, swizzleText(place.swizzle, place.usesColors));
    code.isSettled = false;
    if (!place.holdsNumber) return code;
    const int rows =
        place.swizzle.empty() ? place.type.rows : static_cast<int>(place.swizzle.size());
    return callCode(Type::of(Base::Bool, rows).name(Language::Wgsl), {code});
}

void ExprWriter::store(const Place& place, Code code) {
    const std::vector<std::uint8_t>& picks = place.swizzle;
    Type type = place.type;
    if (place.holdsNumber) {
        code = converted(code,
                         picks.empty() ? type : Type::of(type.base, static_cast<int>(picks.size())),
                         Base::Uint);
        type.base = Base::Uint;
    }
    // Not every compiler of WGSL can store to several components, so the whole vector is made anew.
    if (!picks.empty()) {
        const bool isOnePiece = areNeighbours(picks);
        if (code.stores) code = kept(code);
        if (!isOnePiece) code = repeatable(code);
        std::vector<Code> parts;
        for (std::uint8_t row = 0; row < type.rows;) {
            std::vector<std::uint8_t> own;
            std::vector<std::uint8_t> given;
            for (; row < type.rows && std::ranges::count(picks, row) == 0; ++row)
                own.push_back(row);
            for (; row < type.rows && std::ranges::count(picks, row) > 0; ++row)
                given.push_back(std::ranges::find(picks, row) - picks.begin());
            if (!own.empty())
                parts.push_back(partCode(place.whole, swizzleText(own, place.usesColors)));
            if (!given.empty())
                parts.push_back(isOnePiece ? code
                                           : partCode(code, swizzleText(given, place.usesColors)));
        }
        code = parts.size() == 1 ? parts[0] : callCode(names_.of(type), parts);
    }
    const bool declares = declaring_ && place.whole.text == names_.of(*declaring_);
    if (declares) declaring_ = nullptr;
    before_.push_back((declares ? declaringWord_ : "") + place.whole.text + " = " + code.text +
                      ";");
}

Code ExprWriter::assignment(const Expr& expr, bool wantsValue) {
    const Expr& target = *expr.operands[0];
    const Expr& source = *expr.operands[1];
    const Place stored = place(target, expr);
    const bool isPlain = stored.swizzle.empty() && !stored.holdsNumber;
    if (expr.op == Operator::None) {
        const bool sinks =
            isPlain && source.kind == ExprKind::Ternary && !macroNames_.contains(&source);
        const std::optional<Code> code =
            sinks ? choice(source, stored.whole.text + " = ") : value(source);
        if (code) store(stored, *code);
        return wantsValue ? read(stored) : Code();
    }
    Code code = value(source);
    // GLSL reads the place last, and WGSL first.
    if (code.stores && effects_.writesOf(source).contains(rootOf(&target)->variable))
        code = kept(code);
    const bool addsMatrices = target.type == source.type && expr.op != Operator::Divide;
    if (target.type.isMatrix() && expr.op != Operator::Multiply && !addsMatrices) {
        store(stored, byColumn(expr.op, target.type, read(stored), source.type, code));
    } else if (code = fitted(expr, target.type, std::move(code));
               isPlain && !needsRemainder(expr)) {
        before_.push_back(stored.whole.text + " " + printedOperator(expr.op).text + "= " +
                          code.text + ";");
    } else {
        store(stored, arithmetic(expr, read(stored), code));
    }
    return wantsValue ? read(stored) : Code();
}

Code ExprWriter::increment(const Expr& expr, bool wantsValue) {
    const Place stored = place(*expr.operands[0], expr);
    const Type& type = expr.type;
    const bool wantsOld = wantsValue && expr.kind == ExprKind::Postfix;
    Code result = wantsOld ? kept(read(stored), "before") : read(stored);
    const std::string sign = printedOperator(expr.op).text;
    const Code one = numberCode(type.base, wordFromNumber(type.base, 1));
    if (type.isMatrix()) {
        store(stored, byColumn(expr.op, type, read(stored), Type::of(type.base), one));
    } else if (!stored.swizzle.empty()) {
        store(stored, binaryCode(expr.op, read(stored), one));
    } else if (type.isScalar() && type.base != Base::Float) {
        before_.push_back(partCode(stored.whole, sign + sign + ";").text);
    } else {
        before_.push_back(stored.whole.text + " " + sign + "= " + one.text + ";");
    }
    return result;
}

/// GLSL copies an argument in and out. A pointer does the same if nothing else can reach it.
bool ExprWriter::passesOwnAddress(const Expr& call, std::size_t index) const {
    const Variable* variable = call.operands[index]->variable;
    if (!variable || (!variable->function && !mainsLocals_.contains(variable))) return false;
    for (std::size_t i = 0; i < call.operands.size(); ++i) {
        const Expr& other = *call.operands[i];
        const bool isOutput = directionOfArgument(call, i) != Direction::In;
        if (i != index && ((isOutput && rootOf(&other)->variable == variable) ||
                           effects_.writesOf(other).contains(variable))) {
            return false;
        }
    }
    return true;
}

Code ExprWriter::call(const Expr& expr, bool wantsValue) {
    const Function& callee = *expr.function;
    const Variable* returned = returnedParameter(callee);
    std::optional<Place> result;
    std::vector<std::pair<Place, Code>> copies;
    bool takesPointer = false;
    const std::vector<Code> codes = operands(expr, [&](std::size_t i) {
        const Variable& parameter = *callee.parameters[i];
        const Expr& argument = *expr.operands[i];
        if (parameter.direction == Direction::In) return value(argument);
        const Place stored = place(argument, expr);
        const bool isRead = parameter.direction == Direction::InOut;
        if (&parameter == returned) {
            result = stored;
            return isRead ? read(stored) : constantCode("");
        }
        takesPointer = true;
        Code pointee = stored.whole;
        if (!passesOwnAddress(expr, i)) {
            pointee = nameCode(temporaryName(names_.of(parameter) + "Copy"));
            before_.push_back(
                "var " + pointee.text +
                (isRead ? " = " + read(stored).text : ": " + names_.of(argument.type)) + ";");
            copies.emplace_back(stored, pointee);
        }
        Code address =
            nameCode(pointee.text[0] == '*' ? pointee.text.substr(1) : "&" + pointee.text);
        address.isSettled = true;
        return address;
    });
    std::vector<Code> arguments;
    for (std::size_t i = 0; i < codes.size(); ++i) {
        if (!codes[i].text.empty()) arguments.push_back(codes[i]);
        if (effects_.isSampled(*callee.parameters[i]))
            arguments.push_back(nameCode(names_.samplerOf(*rootOf(expr.operands[i])->variable)));
    }
    Code code = callCode(names_.of(callee), arguments);
    code.isConst = code.isSettled = false;
    code.stores |= takesPointer || effects_.changesGlobals(callee);
    if (result) {
        store(*result, code);
    } else if (!wantsValue || callee.result.base == Base::Void) {
        before_.push_back(code.text + ";");
    } else if (!copies.empty()) {
        code = kept(code, "result");
    }
    for (const auto& [stored, copy] : copies) store(stored, copy);
    return code;
}

}  // namespace fragscope::wgsl
