#include "wgsl/builtin_calls.h"

#include <algorithm>
#include <array>

#include "program/wgsl_rows.h"
#include "wgsl/abstract_math.h"
#include "wgsl/constant_arguments.h"
#include "wgsl/signature.h"
#include "wgsl/textures.h"

namespace fragscope::wgsl {
namespace {

constexpr std::string_view kComputeFunctions[] = {
    "atomicAdd",      "atomicAnd",        "atomicCompareExchangeWeak",
    "atomicExchange", "atomicLoad",       "atomicMax",
    "atomicMin",      "atomicOr",         "atomicStore",
    "atomicSub",      "atomicXor",        "storageBarrier",
    "textureBarrier", "workgroupBarrier", "workgroupUniformLoad",
    "textureStore",
};

constexpr std::string_view kSubgroupFunctions[] = {
    "quadBroadcast",
    "quadSwapDiagonal",
    "quadSwapX",
    "quadSwapY",
    "subgroupAdd",
    "subgroupAll",
    "subgroupAnd",
    "subgroupAny",
    "subgroupBallot",
    "subgroupBroadcast",
    "subgroupBroadcastFirst",
    "subgroupElect",
    "subgroupExclusiveAdd",
    "subgroupExclusiveMul",
    "subgroupInclusiveAdd",
    "subgroupInclusiveMul",
    "subgroupMax",
    "subgroupMin",
    "subgroupMul",
    "subgroupOr",
    "subgroupShuffle",
    "subgroupShuffleDown",
    "subgroupShuffleUp",
    "subgroupShuffleXor",
    "subgroupXor",
};

constexpr std::array<std::string_view, 1> kOnlyX{"x"};

std::string typesOfArguments(std::span<const Value> arguments) {
    std::string text;
    for (const Value& each : arguments) text += (text.empty() ? "" : ", ") + each.type.name();
    return "(" + text + ")";
}

/// Looks for one change, to one argument or to every scalar, after which the call would do.
std::string hintOnArguments(const Builtin& row, const std::vector<Value>& arguments) {
    if (!std::ranges::all_of(arguments, [](const Value& each) { return each.type.isBasic(); }))
        return "";
    for (const Value& model : arguments) {
        std::vector<Value> changed = arguments;
        for (Value& each : changed) {
            if (each.type.form == Form::Scalar)
                each.type = ValueType::of(each.type.number, model.type.rows);
        }
        if (model.type.form != Form::Vector || !signatureFor(row, changed)) continue;
        const std::string name = model.type.name();
        return "; make each scalar a vector, with " +
               (model.type.isAbstract() ? name.substr(0, name.find('<')) : name) + "(…)";
    }
    for (const Number number : {Number::F32, Number::I32, Number::U32, Number::F16}) {
        for (std::size_t at = 0; at < arguments.size(); ++at) {
            std::vector<Value> changed = arguments;
            changed[at].type.number = number;
            if (changed[at].type.form != Form::Matrix && signatureFor(row, changed)) {
                return "; convert argument " + std::to_string(at + 1) + " with " +
                       changed[at].type.name() + "(…)";
            }
        }
    }
    return "";
}

Value refuseArguments(ValueMaker& maker, const Builtin& row, const BuiltinCall& call) {
    const bool meansAtan2 = row.name == "atan" && call.arguments.size() == 2;
    return maker.error(call.source.word.span, "'{}' cannot take {}{}; it takes {}",
                       {row.name, typesOfArguments(call.arguments),
                        meansAtan2 ? "; write atan2(y, x)" : hintOnArguments(row, call.arguments),
                        whatItTakes(row)});
}

Value callArrayLength(ValueMaker& maker, const Builtin& row, const BuiltinCall& call) {
    if (call.arguments.size() != 1) return refuseArguments(maker, row, call);
    const ValueType& given = call.arguments[0].type;
    if (given.isRuntimeSized) {
        return maker.error(call.arguments[0].span,
                           "'arrayLength' takes a pointer; write '&' before the array");
    }
    if (given.form != Form::Pointer || !given.element->isRuntimeSized) {
        return maker.error(call.arguments[0].span,
                           "'arrayLength' takes a pointer to a runtime-sized array, not {}",
                           {given.name()});
    }
    Value length = maker.constant(ValueType::of(Number::U32), {{.whole = given.element->count}},
                                  call.source.span);
    length.phase = Phase::Runtime;
    return length;
}

/// Zero for a type that `bitcast` does not take.
int bitsInType(const ValueType& type) {
    const bool fits = type.form == Form::Scalar || type.form == Form::Vector;
    if (!fits || type.number == Number::Bool) return 0;
    return type.rows * (type.number == Number::F16 ? 16 : 32);
}

/// Between concrete types of one size, where f16 is paired with itself or with u32 alone.
Value reinterpreted(ValueMaker& maker, const Value& value, const ValueType& type, Span span) {
    const Number from = value.type.number;
    const std::array operands{value};
    if (from == type.number || (isInteger(from) && isInteger(type.number)))
        return maker.operation(ExprKind::Construct, Operator::None, span, type, operands);
    const auto row = [&] {
        if (from == Number::F16) return type.rows == 1 ? "twoHalvesToBits" : "fourHalvesToBits";
        if (type.number == Number::F16)
            return type.rows == 2 ? "bitsToTwoHalves" : "bitsToFourHalves";
        if (from == Number::F32)
            return type.number == Number::I32 ? "floatBitsToInt" : "floatBitsToUint";
        return from == Number::I32 ? "intBitsToFloat" : "uintBitsToFloat";
    };
    return maker.builtin(row(), span, type, operands, kOnlyX);
}

Value callBitcast(ValueMaker& maker, const BuiltinCall& call) {
    const Span name = call.source.word.span;
    if (!call.typeArgument || call.arguments.size() != 1)
        return maker.error(name, "'bitcast' takes a type and one value, as in bitcast<u32>(x)");
    const ValueType& type = *call.typeArgument;
    const Value& given = call.arguments[0];
    if (bitsInType(type) == 0 || bitsInType(type) != bitsInType(given.type)) {
        return maker.error(name,
                           "'bitcast' cannot turn {} into {}; both must be numbers or vectors of "
                           "them, with as many bits",
                           {given.type.name(), type.name()});
    }
    const bool staysUnsigned =
        given.type.number == Number::AbstractInt && type.number == Number::U32 &&
        std::ranges::all_of(given.numbers, [](const Numeric& each) { return each.whole >= 0; });
    Value value = staysUnsigned ? maker.converted(given, type) : maker.concrete(given);
    if (value.isFaulty()) return value;

    const Number from = value.type.number;
    const bool changesWidth = (from == Number::F16) != (type.number == Number::F16);
    if (changesWidth && from != Number::U32 && type.number != Number::U32) {
        value = reinterpreted(maker, value, ValueType::of(Number::U32, bitsInType(type) / 32),
                              call.source.span);
        if (value.isFaulty()) return value;
        value.node = maker.unseen(value.node);
    }
    return reinterpreted(maker, value, type, call.source.span);
}

/// The struct that `frexp` or `modf` gives, under the name that the specification has for it.
ValueType resultOfSplit(TypeTable& types, std::string_view function, const ValueType& given) {
    const std::string size = given.rows > 1 ? "vec" + std::to_string(given.rows) + "_" : "";
    const Structure::Member rest =
        function == "modf" ? Structure::Member{"whole", given}
                           : Structure::Member{"exp", ValueType::of(Number::I32, given.rows)};
    return types.structOf(
        "__" + std::string(function) + "_result_" + size + ValueType::of(given.number).name(),
        {{"fract", given}, rest});
}

Value callOnConcrete(ValueMaker& maker, std::string_view function, const Signature& signature,
                     const BuiltinCall& call) {
    const ValueType& first = signature.parameters[0];
    const Span span = call.source.span;
    // GLSL ES has no such overloads, and they change nothing.
    if ((function == "abs" && first.number == Number::U32) ||
        ((function == "all" || function == "any") && first.form == Form::Scalar))
        return maker.operation(ExprKind::Construct, Operator::None, span, first, call.arguments);
    if (isInteger(first.number) && function == "dot") function = "integerDot";
    if (isInteger(first.number) && function == "clamp") function = "integerClamp";
    return maker.builtin(function, span, signature.result, call.arguments, signature.names);
}

Value callRow(ValueMaker& maker, const Builtin& row, BuiltinCall& call) {
    std::optional<Signature> signature = signatureFor(row, call.arguments);
    if (!signature) return refuseArguments(maker, row, call);
    for (std::size_t at = 0; at < call.arguments.size(); ++at) {
        call.arguments[at] = maker.converted(call.arguments[at], signature->parameters[at]);
        if (call.arguments[at].isFaulty()) return {};
    }
    ValueType& result = signature->result;
    if (result.isFaulty()) result = resultOfSplit(maker.types, row.name, signature->parameters[0]);

    const Span span = call.source.span;
    if (const std::string fault = faultOfConstantArguments(row.name, call.arguments);
        !fault.empty())
        return maker.constError(result, span, "{}", {fault});
    if (!signature->parameters[0].isAbstract())
        return callOnConcrete(maker, row.name, *signature, call);
    std::optional<Numerics> numbers = abstractCall(row.name, call.arguments);
    if (numbers) return maker.constant(result, std::move(*numbers), span);
    return maker.constError(result, span, "the result of '{}' is too large for {}",
                            {row.name, result.name()});
}

}  // namespace

std::span<const std::string_view> builtinFunctionNames() {
    static const std::vector<std::string_view> kNames = [] {
        std::vector<std::string_view> names;
        for (const Builtin& row : builtinRows()) {
            if (!row.signatures.empty()) names.push_back(row.name);
        }
        std::ranges::copy(kComputeFunctions, std::back_inserter(names));
        std::ranges::copy(kSubgroupFunctions, std::back_inserter(names));
        std::ranges::sort(names);
        names.erase(std::unique(names.begin(), names.end()), names.end());
        return names;
    }();
    return kNames;
}

Value callBuiltin(ValueMaker& maker, BuiltinCall call) {
    const syntax::Word& name = call.source.word;
    if (std::ranges::count(kComputeFunctions, name.text) > 0) {
        return maker.error(name.span,
                           "'{}' is for compute shaders and writable storage, and only vertex and "
                           "fragment shaders that read their buffers can run here",
                           {name.text});
    }
    if (std::ranges::count(kSubgroupFunctions, name.text) > 0)
        return maker.error(name.span, "'{}' needs subgroups, which WebGL2 lacks", {name.text});
    if (name.text == "bitcast") return callBitcast(maker, call);
    const Builtin& row = builtinOf(*rowNamed(name.text));
    if ((row.traits & kReadsTexture) != 0) return callTextureBuiltin(maker, call);
    return row.name == "arrayLength" ? callArrayLength(maker, row, call)
                                     : callRow(maker, row, call);
}

}  // namespace fragscope::wgsl
