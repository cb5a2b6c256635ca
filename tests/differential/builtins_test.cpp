#include "program/builtins.h"

#include <gtest/gtest.h>

#include <map>

#include "differential/batch.h"

namespace fragscope {
namespace {

constexpr std::size_t kCasesPerBatch = 24;
constexpr Tolerance kExact{};
constexpr Tolerance kRounded{1e-6, 1e-6};
/// GLSL ES allows a few ULP in what these are built on, and leaves trigonometry to the driver.
constexpr Tolerance kApproximate{2e-5, 2e-5};

/// Where GLSL defines a built-in, as a pool for each float parameter. The last serves the rest.
struct Domain {
    std::vector<std::string> pools{"grid"};
    Tolerance tolerance = kRounded;
};

const Domain& domainOf(std::string_view name) {
    static const Domain kDefault;
    static const std::map<std::string_view, Domain> kDomains{
        {"radians", {{"finite"}, {0, 1e-6}}},
        {"degrees", {{"finite"}, {0, 1e-6}}},
        {"sin", {{"angle"}, kApproximate}},
        {"cos", {{"angle"}, kApproximate}},
        {"tan", {{"unit"}, kApproximate}},
        {"asin", {{"unit"}, {5e-4}}},  // Mesa's are short polynomials.
        {"acos", {{"unit"}, {5e-4}}},
        {"atan", {{"moderate"}, kApproximate}},
        {"sinh", {{"exponent"}, kApproximate}},
        {"cosh", {{"exponent"}, kApproximate}},
        {"tanh", {{"small"}, kApproximate}},
        {"asinh", {{"small"}, kApproximate}},
        {"acosh", {{"overOne"}, kApproximate}},
        {"atanh", {{"openUnit"}, kApproximate}},
        {"pow", {{"base", "small"}, {0, 2e-5}}},
        {"exp", {{"exponent"}, {0, 2e-5}}},
        {"exp2", {{"exponent"}, {0, 2e-5}}},
        {"log", {{"positive"}, kRounded}},
        {"log2", {{"positive"}, kRounded}},
        {"sqrt", {{"nonNegative"}, {0, 1e-6}}},
        {"inversesqrt", {{"positive"}, {0, 1e-6}}},
        {"abs", {{"extended"}, kExact}},
        {"sign", {{"extended"}, kExact}},
        {"floor", {{"finite"}, kExact}},
        {"ceil", {{"finite"}, kExact}},
        {"trunc", {{"finite"}, kExact}},
        {"round", {{"noHalves"}, kExact}},
        {"roundEven", {{"finite"}, kExact}},
        {"fract", {{"finite"}, kExact}},
        {"modf", {{"finite"}, kExact}},
        {"mod", {{"grid", "divisor"}, kExact}},
        {"min", {{"extended"}, kExact}},
        {"max", {{"extended"}, kExact}},
        {"clamp", {{"extended", "grid", "gridAbove"}, kExact}},
        {"step", {{"extended"}, kExact}},
        {"smoothstep", {{"grid", "gridAbove", "small"}, kRounded}},
        {"isnan", {{"extended"}, kExact}},
        {"isinf", {{"extended"}, kExact}},
        {"floatBitsToInt", {{"extended"}, kExact}},
        {"floatBitsToUint", {{"extended"}, kExact}},
        {"normalize", {{"moderate"}, kRounded}},
        {"refract", {{"grid", "grid", "gridPositive"}, {1e-4, 1e-4}}},
        {"inverse", {{"grid"}, kApproximate}},
        {"packSnorm2x16", {{"finite"}, kExact}},
        {"packUnorm2x16", {{"finite"}, kExact}},
        {"packHalf2x16", {{"halfFloats"}, kExact}},
    };
    const auto found = kDomains.find(name);
    return found == kDomains.end() ? kDefault : found->second;
}

std::string poolFor(const Overload& overload, std::size_t parameter) {
    const std::string_view name = overload.builtin().name;
    const Base base = overload.parameters[parameter].type.base;
    if (base == Base::Bool) return "bools";
    if (base == Base::Float) {
        const auto& pools = domainOf(name).pools;
        return pools[std::min(parameter, pools.size() - 1)];
    }
    const std::string pool = base == Base::Int ? "ints" : "uints";
    if (name == "clamp" && parameter > 0) return pool + (parameter == 1 ? "Low" : "High");
    if (name == "unpackHalf2x16") return pool + "Halves";
    return name.ends_with("BitsToFloat") ? pool + "Floats" : pool;
}

void addOverload(const Overload& overload, Batch& batch) {
    const std::string name(overload.builtin().name);
    std::string setup;
    std::string call = name + "(";
    for (std::size_t i = 0; i < overload.parameters.size(); ++i) {
        const Overload::Parameter& parameter = overload.parameters[i];
        if (i > 0) call += ", ";
        if (parameter.out) setup = parameter.type.name() + " written; ";
        call += parameter.out ? "written" : batch.operand(parameter.type, poolFor(overload, i), i);
        // A heavy diagonal keeps the matrix far from singular.
        if (name == "inverse") call += " + " + parameter.type.name() + "(20.0)";
    }
    call += ")";
    const Tolerance tolerance =
        overload.result.base == Base::Float ? domainOf(name).tolerance : kExact;
    batch.add(overload.result, call, tolerance, setup);
    if (!setup.empty()) batch.add(overload.result, "written", tolerance, setup + call + "; ");
}

TEST(Builtins, EveryOverloadOnNumbersMatchesTheDriver) {
    Batch batch;
    int count = 0;
    for (const Overload* overload : modernOverloads()) {
        if (takesSampler(*overload)) continue;
        addOverload(*overload, batch);
        batch.flush(kCasesPerBatch);
        ++count;
    }
    batch.flush();
    RecordProperty("overloads", count);
    EXPECT_GE(count, 400);
}

}  // namespace
}  // namespace fragscope
