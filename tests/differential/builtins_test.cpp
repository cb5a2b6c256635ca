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

bool takesSampler(const Overload& overload) {
    return overload.parameters[0].type.base == Base::Sampler;
}

std::vector<const Overload*> modernOverloads() {
    std::vector<const Overload*> overloads;
    for (const Builtin& builtin : allBuiltins()) {
        for (const Overload& overload : overloadsOf(builtin.name)) {
            if ((overload.traits & kEs300) != 0) overloads.push_back(&overload);
        }
    }
    return overloads;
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

/// Coordinates that run past both edges and shrink the image by a steady amount along the axes,
/// where GL's rule for the level leaves a driver no room. None falls between two texels.
std::string textureArgument(const Overload& overload, const Overload::Parameter& parameter) {
    const std::string type = parameter.type.name();
    const auto cut = [&](const std::string& value) { return type + "(" + value + ")"; };
    if (parameter.type.base == Base::Sampler) return "a_" + type;
    if (parameter.mustBeConstant) return cut("ivec3(2, -1, 1)");
    if (parameter.type.base == Base::Int) {
        return parameter.type.isScalar() ? "x / 32" : cut("ivec3(x % 5, 1 + row, 0)");
    }
    if (parameter.name == "bias") return "0.5";
    if (parameter.name == "level") return "float(x / 8) * 0.75 - 0.5";
    if (parameter.name == "dPdx") return cut("vec3(0.03 * float(x / 8), 0, 0)");
    if (parameter.name == "dPdy") return cut("vec3(0, 0.11, 0)");
    const std::string uv = "vec2(x, row) * vec2(0.09375, 0.125) - vec2(2.3046875, 0.2421875)";
    if (overload.builtin().name.find("Proj") == std::string_view::npos) {
        return cut("vec4(" + uv + ", 0.5, 0.5)");
    }
    return "2.0 * " + type + "(" + uv + (parameter.type.rows == 4 ? ", 0.25, 1.0)" : ", 1.0)");
}

/// Adds the overloads for sampler2D, or those for the kinds that can only be unbound.
Subject addTextureOverloads(bool bindable, Batch& batch) {
    std::set<std::string> declarations;
    for (const Overload* overload : modernOverloads()) {
        if (!takesSampler(*overload)) continue;
        const Type& sampler = overload->parameters[0].type;
        const std::string_view name = overload->builtin().name;
        if ((sampler.sampler == SamplerKind{}) != bindable) continue;
        // GL defines nothing else for an unbound sampler.
        if (!bindable && (sampler.sampler.shadow || sampler.sampler.texel != Base::Float ||
                          name == "textureSize" || name.starts_with("texelFetch"))) {
            continue;
        }
        declarations.insert("uniform highp " + sampler.name() + " a_" + sampler.name() + ";\n");
        std::string arguments;
        for (const Overload::Parameter& parameter : overload->parameters) {
            arguments += (arguments.empty() ? "" : ", ") + textureArgument(*overload, parameter);
        }
        // Drivers filter with eight-bit weights, and approximate the level's logarithm.
        batch.add(overload->result, std::string(name) + "(" + arguments + ")",
                  {overload->result.base == Base::Float ? 8.0 / 255 : 0});
    }
    std::string text;
    for (const std::string& declaration : declarations) text += declaration;
    return batch.subject(text);
}

TEST(Builtins, EveryTextureReadMatchesTheDriverWithEachFilterAndWrap) {
    Batch batch;
    Subject subject = addTextureOverloads(true, batch);
    RecordProperty("overloads", static_cast<int>(batch.size()));
    Image image{16, 16, {}};
    for (unsigned i = 0; i < 16 * 16 * 4; ++i) {
        image.rgba.push_back(static_cast<std::uint8_t>(i * 2654435761U >> 24U));
    }
    const auto levels = makeMipmaps(std::move(image));
    for (const Filter filter : {Filter::Nearest, Filter::Linear, Filter::Mipmap}) {
        for (const Wrap wrap : {Wrap::Repeat, Wrap::Clamp, Wrap::Mirror}) {
            SCOPED_TRACE("filter " + std::to_string(static_cast<int>(filter)) + ", wrap " +
                         std::to_string(static_cast<int>(wrap)));
            subject.inputs.textures[0] = {levels, {filter, wrap}};
            batch.expectAgreement(subject);
        }
    }
}

TEST(Builtins, OtherSamplersReadAsUnboundOnBothSides) {
    Batch batch;
    const Subject subject = addTextureOverloads(false, batch);
    RecordProperty("overloads", static_cast<int>(batch.size()));
    batch.expectAgreement(subject);
}

}  // namespace
}  // namespace fragscope
