// The Checker's reading of expressions, calls aside.

#include <algorithm>
#include <array>
#include <set>

#include "front/name_guess.h"
#include "wgsl/checker.h"
#include "wgsl/numbers.h"
#include "wgsl/operators.h"
#include "wgsl/wording.h"

namespace fragscope::wgsl {
namespace {

/// The components that it names, if it is a swizzle at all.
std::optional<std::vector<std::uint8_t>> readSwizzle(std::string_view name) {
    for (const std::string_view letters : {"xyzw", "rgba"}) {
        if (name.size() > 4 || name.find_first_not_of(letters) != name.npos) continue;
        std::vector<std::uint8_t> components;
        for (const char letter : name) components.push_back(letters.find(letter));
        return components;
    }
    return std::nullopt;
}

Value dereferenced(Value pointer) {
    pointer.space = pointer.type.space;
    pointer.type = *pointer.type.element;
    return pointer;
}

}  // namespace

Value Checker::operand(const syntax::Expr& source) {
    Value value = expression(source);
    if (value.type.form != Form::Void) return value;
    return error(source.span, "'{}' returns nothing, so this has no value", {source.word.text});
}

Value Checker::expression(const syntax::Expr& source) {
    if (reporter_.stopped()) return {};
    switch (source.kind) {
        case syntax::ExprKind::Number: return number(source);
        case syntax::ExprKind::Truth:
            return constant(ValueType::of(Number::Bool),
                            {{.whole = source.word.text == "true" ? 1 : 0}}, source.span);
        case syntax::ExprKind::Name: return named(source, source.span);
        case syntax::ExprKind::Call: return call(source);
        case syntax::ExprKind::Member: return member(source);
        case syntax::ExprKind::Index: return element(source);
        case syntax::ExprKind::Binary: return binaryChain(source);
        case syntax::ExprKind::AddressOf: return addressOf(source);
        case syntax::ExprKind::Dereference: return dereference(source);
        case syntax::ExprKind::Unary: break;
    }
    const Value given = operand(*source.operands[0]);
    return given.isFaulty() ? Value() : applyUnary(*this, source, given);
}

std::optional<std::int64_t> Checker::wholeConstant(const syntax::Expr& source, const char* what) {
    const Mark start = mark();
    const Value value = operand(source);
    std::optional<std::int64_t> whole;
    if (value.isFaulty()) {
        whole.reset();
    } else if (value.type.form != Form::Scalar || !isInteger(value.type.number)) {
        reporter_.error(source.span, "{} must be a whole number, and this is {}",
                        {what, aType(value.type)});
    } else if (value.phase != Phase::Const) {
        reporter_.error(source.span, "{} must be a constant; declare what it uses with 'const'",
                        {what});
    } else {
        whole = numbersOf(value)[0].whole;
    }
    takeBack(start);
    return whole;
}

Value Checker::number(const syntax::Expr& source) {
    const WrittenNumber written = readWrittenNumber(source.word.text);
    if (written.number == Number::F16) requireF16(source.span);
    const ValueType type = ValueType::of(written.number);
    if (!written.value || !isRepresentable(written.number, *written.value))
        return error(source.span, "this number is too large for {}", {type.name()});
    if (written.isInexactHex)
        return error(source.span, "this number has more bits than {} holds", {aType(type)});
    return constant(type, {*written.value}, source.span);
}

Value Checker::named(const syntax::Expr& source, Span span) {
    const syntax::Word& name = source.word;
    const Meaning* meaning = lookUp(name);
    if (!meaning && !isPredeclaredType(name.text) && !isBuiltinFunction(name.text)) {
        undeclared(name, Meaning::Kind::Value);
        return {};
    }
    if (!meaning || meaning->kind != Meaning::Kind::Value) {
        wrongKind(name, meaning, "a value");
        return {};
    }
    if (!source.templates.empty()) {
        return error(source.span,
                     "'{}' is no type, but < and > read as its brackets here; put the "
                     "comparison in ( )",
                     {name.text});
    }
    if (meaning->type.isFaulty()) return {};
    if (meaning->type.isAbstract()) {
        Value value = constant(meaning->type, meaning->numbers, span);
        value.named = meaning->variable;
        return value;
    }
    Value value{meaning->type, span, meaning->phase};
    value.node =
        meaning->place ? placeAgain(*meaning->place, span) : nameOf(*meaning->variable, span);
    if (meaning->space != AddressSpace::Handle) value.space = meaning->space;
    return value;
}

Value Checker::addressOf(const syntax::Expr& source) {
    Value place = operand(*source.operands[0]);
    if (place.isFaulty()) return {};
    if (place.isComponent)
        return error(source.span, "a vector's component has no address; point to the whole vector");
    if (!place.space) {
        return error(source.span, "only a 'var' has an address{}",
                     {place.type.form == Form::Pointer ? ", and this is a pointer already"
                      : place.type.isConstructible()   ? "; copy this into one first"
                                                       : ""});
    }
    return {types.pointerTo(place.type, *place.space), source.span, Phase::Runtime, place.node};
}

Value Checker::dereference(const syntax::Expr& source) {
    const syntax::Expr& inner = *source.operands[0];
    // The star leaves no node, so the name's takes it in.
    Value pointer =
        inner.kind == syntax::ExprKind::Name ? named(inner, source.span) : operand(inner);
    if (pointer.isFaulty()) return {};
    if (pointer.type.form != Form::Pointer) {
        const bool isPart =
            inner.kind == syntax::ExprKind::Member || inner.kind == syntax::ExprKind::Index;
        return error(
            source.span, "'*' needs a pointer, and this is {}{}",
            {aType(pointer.type), isPart ? "; '*p.x' means '*(p.x)', so write (*p).x" : ""});
    }
    pointer.span = source.span;
    return dereferenced(std::move(pointer));
}

Value Checker::wholeOf(const syntax::Expr& access) {
    Value whole = operand(*access.operands[0]);
    return whole.type.form == Form::Pointer ? dereferenced(std::move(whole)) : whole;
}

Value Checker::member(const syntax::Expr& source) {
    const Value whole = wholeOf(source);
    const syntax::Word& name = source.word;
    if (whole.isFaulty()) return {};
    if (whole.type.form == Form::Vector) return swizzle(source, whole);
    const Structure* structure = whole.type.structure;
    if (!structure) return error(name.span, "{} has no '.{}'", {aType(whole.type), name.text});
    const auto found = structure->places.find(name.text);
    if (found == structure->places.end()) {
        if (module_.skipped.contains(name.text)) return {};
        Spelling guess(name.text);
        for (const Structure::Member& each : structure->members) guess.consider(each.name);
        return error(name.span, "{} has no member '{}'{}",
                     {structure->name, name.text, guess.hint()});
    }
    const ValueType& type = structure->members[found->second].type;
    Expr* node = newExpr(ExprKind::Member, Operator::None, source.span, types.lowered(type),
                         {&whole.node, 1});
    node->member = found->second;
    Value part = valueOf(node, type, {&whole, 1});
    part.space = whole.space;
    return part;
}

Value Checker::swizzle(const syntax::Expr& source, const Value& whole) {
    const syntax::Word& name = source.word;
    const auto components = readSwizzle(name.text);
    if (!components) {
        return error(name.span, "a vector has no '.{}'; write up to four of xyzw, or of rgba",
                     {name.text});
    }
    if (const std::size_t last = std::ranges::max(*components); last >= whole.type.rows) {
        return error(name.span, "{} has only {} components, so it has no '.{}'",
                     {aType(whole.type), std::size_t{whole.type.rows}, name.text});
    }
    const ValueType type = ValueType::of(whole.type.number, static_cast<int>(components->size()));
    if (type.isAbstract()) {
        Numerics numbers;
        for (const std::uint8_t component : *components)
            numbers.push_back(whole.numbers[component]);
        return constant(type, std::move(numbers), source.span);
    }
    Expr* node = newExpr(ExprKind::Swizzle, Operator::None, source.span, types.lowered(type),
                         {&whole.node, 1});
    std::ranges::copy(*components, node->swizzle.begin());
    Value part = valueOf(node, type, {&whole, 1});
    if (std::set(components->begin(), components->end()).size() == components->size())
        part.space = whole.space;
    part.isComponent = part.space.has_value();
    return part;
}

Value Checker::element(const syntax::Expr& source) {
    Value whole = wholeOf(source);
    Value index = operand(*source.operands[1]);
    if (whole.isFaulty() || index.isFaulty()) return {};
    if (whole.type.form < Form::Vector || whole.type.form > Form::Array)
        return error(source.span, "{} has no elements to pick with [ ]", {aType(whole.type)});
    if (index.type.form != Form::Scalar || !isInteger(index.type.number)) {
        return error(index.span, "an index must be an i32 or a u32, and this is {}{}",
                     {aType(index.type), mismatchHint(index, ValueType::of(Number::I32))});
    }
    const std::int64_t count = whole.type.indexCount();
    const std::int64_t at = index.phase == Phase::Const ? numbersOf(index)[0].whole : 0;
    if (at < 0 || (at >= count && !whole.type.isRuntimeSized)) {
        return error(index.span, "the index {} is outside this {}, which counts from 0{}",
                     {std::to_string(at), whole.type.name(),
                      whole.type.isRuntimeSized ? "" : " to " + std::to_string(count - 1)});
    }
    if (whole.type.isAbstract() && index.phase == Phase::Const) {
        const std::int64_t size = whole.type.indexed().scalarCount();
        const auto first = whole.numbers.begin() + at * size;
        return constant(whole.type.indexed(), {first, first + size}, source.span);
    }
    if (whole.type.isAbstract()) whole = concrete(whole);
    index = concrete(index);
    if (whole.isFaulty() || index.isFaulty()) return {};
    // Past the elements that it has here, it is a hazard of the run, as any other index is.
    if (at >= count && function_) index.node = keptIn(temporary(index.node->type), index.node);
    return indexed(source.span, {whole, index});
}

Value Checker::indexed(Span span, const std::array<Value, 2>& operands) {
    const Value& whole = operands[0];
    // A reference is read only once its index is known.
    const std::vector<const Expr*> nodes =
        whole.space ? std::vector{whole.node, operands[1].node} : inOrder(operands);
    const ValueType type = whole.type.indexed();
    Expr* node = newExpr(ExprKind::Index, Operator::None, span, whole.node->type.indexed(), nodes);
    if (type.form == Form::Array) {
        if (stores(*nodes[0]) || stores(*nodes[1])) markStoring(*node);
        const Expr* wrapper = finish(node);
        if (!wrapper) return {};
        unseen(wrapper);
        node = newExpr(ExprKind::Member, Operator::None, span, types.lowered(type), {&wrapper, 1});
    }
    Value part = valueOf(node, type, operands);
    part.space = whole.space;
    part.isComponent = whole.space && whole.type.form == Form::Vector;
    return part;
}

Value Checker::binaryChain(const syntax::Expr& last) {
    std::vector<const syntax::Expr*> links{&last};
    while (links.back()->operands[0]->kind == syntax::ExprKind::Binary)
        links.push_back(links.back()->operands[0]);
    Value left = operand(*links.back()->operands[0]);
    for (; !links.empty(); links.pop_back()) {
        const syntax::Expr& link = *links.back();
        const bool isLogical = link.op == Operator::And || link.op == Operator::Or;
        const bool decides = isLogical && left.phase == Phase::Const &&
                             left.type == ValueType::of(Number::Bool) &&
                             (numbersOf(left)[0].whole != 0) == (link.op == Operator::Or);
        unevaluated_ += static_cast<int>(decides);
        Value right = operand(*link.operands[1]);
        unevaluated_ -= static_cast<int>(decides);
        const std::optional<BinaryOperation> resolved =
            left.isFaulty() || right.isFaulty()
                ? std::nullopt
                : resolveBinary(*this, link.op, link.word, left, right);
        left = resolved ? applyBinary(*this, *resolved, link.span, left, right) : Value();
    }
    return left;
}

}  // namespace fragscope::wgsl
