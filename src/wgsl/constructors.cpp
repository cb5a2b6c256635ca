#include "wgsl/constructors.h"

#include <algorithm>
#include <array>

#include "wgsl/numbers.h"
#include "wgsl/wording.h"

namespace fragscope::wgsl {
namespace {

/// The arguments have the types that the constructor takes.
Value assembled(ValueMaker& maker, const ValueType& type, Span span, std::vector<Value> arguments) {
    if (std::ranges::any_of(arguments, &Value::isFaulty)) return {};
    if (!type.isAbstract())
        return maker.operation(ExprKind::Construct, Operator::None, span, type, arguments);
    Numerics numbers;
    for (const Value& each : arguments)
        numbers.insert(numbers.end(), each.numbers.begin(), each.numbers.end());
    numbers.resize(type.scalarCount(), Numeric(numbers[0]));
    Value value = maker.constant(type, std::move(numbers), span);
    value.parts = std::move(arguments);
    return value;
}

/// Leaves one that has the type alone, since it may hold a large table.
void expectInPlace(ValueMaker& maker, Value& argument, const ValueType& type, const char* what,
                   Details details) {
    if (argument.type != type) argument = maker.expect(argument, type, what, details);
}

/// `given` has the shape of `type`.
Value explicitlyConverted(ValueMaker& maker, const ValueType& type, Span span, const Value& given) {
    if (maker.types.converts(given.type, type))
        return assembled(maker, type, span, {maker.converted(given, type)});
    if (given.type.isAbstract()) {
        Numerics numbers = given.numbers;
        for (Numeric& each : numbers) each = convertedNumeric(each, given.type.number, type.number);
        return maker.constant(type, std::move(numbers), span);
    }
    if (!isFloat(given.type.number) || !isInteger(type.number))
        return assembled(maker, type, span, {given});
    static constexpr std::array<std::string_view, 1> kParameter{"x"};
    return maker.builtin(type.number == Number::I32 ? "i32" : "u32", span, type, {&given, 1},
                         kParameter);
}

/// Reports it unless the arguments' shapes make up a vector or a matrix.
bool fillsShape(ValueMaker& maker, const ValueType& type, const std::string& name, Span span,
                const std::vector<Value>& arguments) {
    std::size_t count = 0;
    for (const Value& each : arguments) {
        const bool isColumn = each.type.form == Form::Vector && each.type.rows == type.rows;
        const bool suits = type.form == Form::Vector
                               ? each.type.form == Form::Scalar || each.type.form == Form::Vector
                               : each.type.form == arguments[0].type.form &&
                                     (each.type.form == Form::Scalar || isColumn);
        if (!suits) {
            maker.error(each.span, "{} is made of {}, and this is {}",
                        {name,
                         type.form == Form::Vector ? "numbers and vectors"
                                                   : "its columns, or else of all its numbers",
                         aType(each.type)});
            return false;
        }
        count += each.type.rows;
    }
    if (count == type.scalarCount() || (count == 1 && type.form == Form::Vector)) return true;
    const bool cuts = arguments.size() == 1 && count > type.scalarCount();
    maker.error(span, "{} needs {} numbers, and this gives it {}{}",
                {name, std::size_t{type.scalarCount()}, count,
                 cuts ? "; take a part with ." + std::string("xyz", type.rows) : ""});
    return false;
}

Value constructBasic(ValueMaker& maker, const ValueType& type, const std::string& name, Span span,
                     std::vector<Value> arguments) {
    const ValueType& first = arguments[0].type;
    if (arguments.size() == 1 && first.form == type.form && first.rows == type.rows &&
        first.columns == type.columns)
        return explicitlyConverted(maker, type, span, arguments[0]);
    if (type.form == Form::Scalar) {
        if (arguments.size() > 1) return maker.error(span, "{} takes one value", {name});
        return maker.error(arguments[0].span, "{} converts a number or a bool, and this is {}",
                           {name, aType(first)});
    }
    if (!fillsShape(maker, type, name, span, arguments)) return {};
    for (Value& each : arguments) {
        expectInPlace(maker, each, maker.types.withNumber(each.type, type.number),
                      "this part of {}", {aType(type)});
    }
    return assembled(maker, type, span, std::move(arguments));
}

Value constructComposite(ValueMaker& maker, const ValueType& type, Span span,
                         std::vector<Value> arguments) {
    const std::size_t count = type.structure ? type.structure->members.size() : type.count;
    if (arguments.size() != count) {
        return maker.error(
            span, "{} has {} {}, and this gives it {}",
            {type.name(), count,
             std::string(type.structure ? "member" : "element") + (count == 1 ? "" : "s"),
             arguments.size()});
    }
    for (std::size_t i = 0; i < count; ++i) {
        if (type.structure) {
            const Structure::Member& member = type.structure->members[i];
            expectInPlace(maker, arguments[i], member.type, "the member '{}'", {member.name});
        } else {
            expectInPlace(maker, arguments[i], *type.element, "each element", {});
        }
    }
    return assembled(maker, type, span, std::move(arguments));
}

/// The first concrete one decides, so that a fault is reported at those that differ from it.
Number likeliestNumber(const std::vector<Value>& arguments) {
    if (const std::optional<Number> common = ValueMaker::commonNumber(arguments)) return *common;
    return std::ranges::find_if(arguments,
                                [](const Value& each) { return !each.type.isAbstract(); })
        ->type.number;
}

}  // namespace

Value construct(ValueMaker& maker, const ValueType& type, Span span, std::vector<Value> arguments) {
    if (!type.isConstructible())
        return maker.error(span, "a shader cannot make {} of its own", {aType(type)});
    if (arguments.empty()) return maker.constant(type, Numerics(type.scalarCount()), span);
    return type.isBasic() ? constructBasic(maker, type, type.name(), span, std::move(arguments))
                          : constructComposite(maker, type, span, std::move(arguments));
}

Value constructInferred(ValueMaker& maker, const BasicName& shape, const syntax::Expr& call,
                        std::vector<Value> arguments) {
    const std::string name(call.word.text);
    const bool isMatrix = shape.columns > 1;
    if (arguments.empty()) {
        if (isMatrix) return maker.error(call.span, "say which numbers: write {}f()", {name});
        return construct(maker, ValueType::of(Number::AbstractInt, shape.rows), call.span, {});
    }
    Number number = likeliestNumber(arguments);
    if (isMatrix && !isFloat(number))
        number = isAbstract(number) ? Number::AbstractFloat : Number::F32;
    return constructBasic(maker, ValueType::of(number, shape.rows, shape.columns), name, call.span,
                          std::move(arguments));
}

Value constructInferredArray(ValueMaker& maker, Span span, std::vector<Value> arguments) {
    if (arguments.empty())
        return maker.error(span, "an array needs elements, or a type such as array<f32, 4>");
    const ValueType element = maker.types.withNumber(arguments[0].type, likeliestNumber(arguments));
    if (!element.isConstructible())
        return maker.error(arguments[0].span, "an array cannot hold {}", {aType(element)});
    const ValueType type = maker.limited(
        maker.types.arrayOf(element, static_cast<std::uint32_t>(arguments.size())), span);
    return type.isFaulty() ? Value() : constructComposite(maker, type, span, std::move(arguments));
}

}  // namespace fragscope::wgsl
