#include "instrument/print_half.h"

#include <algorithm>

#include "program/builtins.h"
#include "program/half.h"

namespace fragscope {
namespace {

// Drivers disagree on how packHalf2x16 rounds, and some drop the pair of it and its inverse.
// Scaling by a power of two is exact on all of them.
constexpr std::string_view kRoundScalar = R"(float fs_half(float v) {
uint bits = floatBitsToUint(v);
uint size = bits & 0x7fffffffu;
uint unit = max(size >> 23, 113u) - 10u;
float near = roundEven(v * uintBitsToFloat((254u - unit) << 23)) * uintBitsToFloat(unit << 23);
float beyond = uintBitsToFloat((bits & 0x80000000u) | 0x7f800000u);
return size < 0x477ff000u ? near : size < 0x7f800000u ? beyond : v;
}
)";

}  // namespace

void HalfPrinter::defineFor(const Type& type) {
    if (std::ranges::count(defined_, type) > 0) return;
    defined_.push_back(type);
    if (type.isScalar()) return spelling_.require(std::string(kRoundScalar));

    std::string body;
    const auto roundPart = [&](const Type& part, const std::string& name) {
        defineFor(part);
        body += glslText({name, " = fs_half(", name, ");\n"});
    };
    if (type.isArray()) {
        body = glslText({"for (int i = 0; i < ", std::to_string(type.arraySize), "; ++i) "});
        roundPart(type.indexed(), "v[i]");
    } else if (type.structure) {
        const auto& members = type.structure->members;
        for (std::size_t i = 0; i < members.size(); ++i) {
            if (holdsHalves(members[i].type, members[i].precision))
                roundPart(members[i].type, "v.m" + std::to_string(i));
        }
    } else {
        for (std::uint32_t i = 0; i < type.indexCount(); ++i)
            roundPart(type.indexed(), glslText({"v[", std::to_string(i), "]"}));
    }
    spelling_.require(glslText({spelling_.declare(type, "fs_half("), spelling_.declare(type, "v"),
                                ") {\n", body, "return v;\n}\n"}));
}

std::string HalfPrinter::valueOf(const Expr& expr, std::string text) {
    // No function can return a sampler. The other members of its struct are rounded when read.
    if (!on_ || !expr.rounds || holdsSampler(expr.type)) return text;
    defineFor(expr.type);
    return glslText({"fs_half((", text, "))"});
}

std::string HalfPrinter::stored(const Expr& expr, Precision precision, std::string text) {
    if (!narrows(expr.type, precision) || isHalf(expr.type, expr.precision)) return text;
    defineFor(expr.type);
    return glslText({"fs_half((", text, "))"});
}

bool HalfPrinter::narrows(const Type& type, Precision precision) const {
    return on_ && isHalf(type, precision);
}

std::string HalfPrinter::narrow(const Type& type, std::string_view place) {
    defineFor(type);
    spelling_.require(glslText({"bool fs_narrow(inout ", spelling_.declare(type, "v"),
                                ") {\nv = fs_half(v);\nreturn true;\n}\n"}));
    return glslText({"fs_narrow(", place, ")"});
}

std::string HalfPrinter::nameOfBuiltin(const Expr& call) {
    const Builtin& builtin = call.overload->builtin();
    const bool inHalves = on_ && squaresInHalves(call);
    if (!inHalves && builtin.isInEs300()) return std::string(builtin.es300Name());
    return defineBuiltin(call, inHalves);
}

[[gnu::noinline]] std::string HalfPrinter::defineBuiltin(const Expr& call, bool inHalves) {
    const Builtin& builtin = call.overload->builtin();
    std::string name = glslText({"fs_", builtin.es300Name()});
    // WGSL's `modf` gives one struct for an f16 and another for an f32, which are both floats here.
    if (call.type.structure) name += spelling_.nameOf(call.type);
    std::string parameters;
    for (const Overload::Parameter& parameter : call.overload->parameters) {
        if (inHalves) defineFor(parameter.type);
        parameters += glslText({parameters.empty() ? "" : ", ", parameter.out ? "out " : "",
                                spelling_.declare(parameter.type, parameter.name)});
    }
    const std::string body = inHalves ? std::string(builtin.behavior.inHalves)
                                      : es300BodyOf(call, name, spelling_.nameOf(call.type));
    spelling_.require(
        glslText({spelling_.declare(call.type, name), "(", parameters, ") {\n", body, "\n}\n"}));
    return name;
}

}  // namespace fragscope
