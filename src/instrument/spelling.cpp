#include "instrument/spelling.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

namespace fragscope {
namespace {

std::string floatLiteral(Word word) {
    const float value = floatOf(word);
    if (value != 0 && !std::isnormal(value)) return glslFromBits(Base::Float, glslUint(word));
    // Nine digits tell any two floats apart, and `#` keeps the point.
    std::array<char, 24> digits{};
    std::snprintf(digits.data(), digits.size(), std::signbit(value) ? "(%#.9g)" : "%#.9g", value);
    return digits.data();
}

std::string scalarLiteral(Base base, Word word) {
    switch (base) {
        case Base::Float: return floatLiteral(word);
        case Base::Uint: return glslUint(word);
        case Base::Bool: return word != 0 ? "true" : "false";
        default: return intOf(word) < 0 ? glslFromBits(base, glslUint(word)) : std::to_string(word);
    }
}

}  // namespace

std::string glslText(std::initializer_list<std::string_view> parts) {
    std::string text;
    for (const std::string_view part : parts) text += part;
    return text;
}

std::string glslUint(std::uint32_t number) { return std::to_string(number) + "u"; }

std::string glslConstant(const Type& type, std::span<const Word> value) {
    if (type.isScalar()) return scalarLiteral(type.base, value[0]);
    std::string list;
    for (const Word word : value) {
        list += glslText({list.empty() ? "" : ", ", scalarLiteral(type.base, word)});
    }
    return glslText({type.name(), "(", list, ")"});
}

std::string glslScalar(const Type& type, std::string name, std::uint32_t scalar) {
    if (type.isScalar()) return name;
    if (type.isArray() || type.isBasic()) {
        const Type part = type.indexed();
        name += glslText({"[", std::to_string(scalar / part.scalarCount()), "]"});
        return glslScalar(part, std::move(name), scalar % part.scalarCount());
    }
    const auto& members = type.structure->members;
    std::size_t index = members.size() - 1;
    while (members[index].offset > scalar) --index;
    name += ".m" + std::to_string(index);
    return glslScalar(members[index].type, std::move(name), scalar - members[index].offset);
}

std::string glslBits(Base base, std::string_view scalar) {
    if (base == Base::Bool) return glslText({"(0u - uint(", scalar, "))"});
    return glslText({base == Base::Float ? "floatBitsToUint(" : "uint(", scalar, ")"});
}

std::string glslFromBits(Base base, std::string_view bits) {
    return glslText(
        {base == Base::Float ? "uintBitsToFloat" : Type::of(base).name(), "(", bits, ")"});
}

bool holdsSampler(const Type& type) {
    if (type.base != Base::Struct) return type.base == Base::Sampler;
    return std::ranges::any_of(type.structure->members,
                               [](const auto& member) { return holdsSampler(member.type); });
}

GlslSpelling::GlslSpelling(const Program& program)
    : program_(program), stage_(program.stage == Stage::Vertex ? "w" : "v") {}

std::string GlslSpelling::nameOf(const Variable& variable) const {
    return glslText({stage_, std::to_string(variable.id)});
}

std::string GlslSpelling::nameOf(const Function& function) const {
    return glslText({stage_, "f", std::to_string(function.id)});
}

std::string GlslSpelling::outputOr(SystemValue system, const char* otherwise) const {
    for (const Variable& variable : program_.variables) {
        if (variable.system == system && variable.used) return nameOf(variable);
    }
    return otherwise;
}

std::string GlslSpelling::nameOf(const Type& type) const {
    if (type.base != Base::Struct) return type.name();
    const std::string name = glslText({stage_, "s", std::to_string(type.structure->id)});
    return type.isArray() ? glslText({name, "[", std::to_string(type.arraySize), "]"}) : name;
}

std::string GlslSpelling::declare(const Type& type, std::string_view name) const {
    if (type.base != Base::Sampler) return glslText({nameOf(type), " ", name});
    // NVIDIA's compiler takes no precision before `sampler2D[2]`.
    if (!type.isArray()) return glslText({"highp ", nameOf(type), " ", name});
    return glslText({declare(type.indexed(), name), "[", std::to_string(type.arraySize), "]"});
}

std::string GlslSpelling::structs() const {
    std::string text;
    for (const StructType& structure : program_.structs) {
        text += glslText({"struct ", stage_, "s", std::to_string(structure.id), " {\n"});
        for (std::size_t i = 0; i < structure.members.size(); ++i) {
            text += glslText({declare(structure.members[i].type, "m" + std::to_string(i)), ";\n"});
        }
        text += "};\n";
    }
    return text;
}

std::string GlslSpelling::constant(const Type& type, std::span<const Word> value) const {
    if (type.isBasic()) return glslConstant(type, value);
    std::string list;
    for (std::size_t i = 0; !value.empty(); ++i) {
        const Type part = type.isArray() ? type.indexed() : type.structure->members[i].type;
        list += glslText({i == 0 ? "" : ", ", constant(part, value.first(part.scalarCount()))});
        value = value.subspan(part.scalarCount());
    }
    return glslText({nameOf(type), "(", list, ")"});
}

std::string GlslSpelling::zeroOf(const Type& type) {
    if (type.isBasic()) return type.name() + "(0)";
    std::string name = "fs_zero" + nameOf(type);
    std::string body;
    if (type.isArray()) {
        const std::string size = std::to_string(type.arraySize);
        name = glslText({"fs_zero", nameOf(type.indexed()), "_", size});
        body = glslText(
            {"for (int i = 0; i < ", size, "; ++i) z[i] = ", zeroOf(type.indexed()), ";\n"});
    } else {
        // Members of one type share a call, or nested structs would take exponential time.
        const auto& members = type.structure->members;
        for (std::size_t i = 0; i < members.size(); ++i) {
            const auto first =
                std::ranges::find(members, members[i].type, &StructType::Member::type);
            const auto same = static_cast<std::size_t>(first - members.begin());
            body += glslText({"z.m", std::to_string(i), " = ",
                              same < i ? "z.m" + std::to_string(same) : zeroOf(members[i].type),
                              ";\n"});
        }
    }
    require(glslText(
        {declare(type, name), "() {\n", declare(type, "z"), ";\n", body, "return z;\n}\n"}));
    return name + "()";
}

void GlslSpelling::require(std::string definition) {
    if (std::ranges::find(helpers_, definition) == helpers_.end()) {
        helpers_.push_back(std::move(definition));
    }
}

std::string GlslSpelling::helpers() const {
    std::string text;
    for (const std::string& helper : helpers_) text += helper;
    return text;
}

}  // namespace fragscope
