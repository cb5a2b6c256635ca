#include "program/type.h"
#include "program/wgsl_names.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace fragscope {
namespace {

std::string basePrefix(Base base) {
    switch (base) {
        case Base::Bool: return "b";
        case Base::Int: return "i";
        case Base::Uint: return "u";
        default: return "";
    }
}

std::string elementName(const Type& type) {
    if (type.base == Base::Struct) {
        return type.structure->name.empty() ? "struct" : type.structure->name;
    }
    if (type.base == Base::Sampler) {
        constexpr std::array kShapes{"2D", "3D", "Cube", "2DArray"};
        return basePrefix(type.sampler.texel) + "sampler" +
               kShapes.at(static_cast<std::size_t>(type.sampler.shape)) +
               (type.sampler.shadow ? "Shadow" : "");
    }
    const std::string rows = std::to_string(type.rows);
    if (type.columns > 1) {
        return "mat" + (type.columns == type.rows ? "" : std::to_string(type.columns) + "x") + rows;
    }
    if (type.rows > 1) return basePrefix(type.base) + "vec" + rows;
    constexpr std::array kScalars{"void", "bool", "int", "uint", "float"};
    return kScalars.at(static_cast<std::size_t>(type.base));
}

}  // namespace

Type Type::indexed() const {
    Type element = *this;
    element.arraySize = 0;
    if (isArray()) return element;
    element.rows = columns > 1 ? rows : 1;
    element.columns = 1;
    return element;
}

std::uint32_t Type::indexCount() const {
    if (isArray()) return arraySize;
    return columns > 1 ? columns : rows;
}

std::uint32_t Type::scalarCount() const {
    if (base == Base::Void) return 0;
    const std::uint64_t element = base == Base::Struct ? structure->scalarCount : rows * columns;
    // Saturates, so that a huge array is refused and never wraps round to a small one.
    return static_cast<std::uint32_t>(
        std::min<std::uint64_t>(element * std::max(arraySize, 1U), 1U << 30U));
}

Base Type::baseAt(std::uint32_t scalar) const {
    if (base != Base::Struct) return base;
    const std::uint32_t offset = scalar % structure->scalarCount;
    const auto& member = *std::prev(
        std::ranges::upper_bound(structure->members, offset, {}, &StructType::Member::offset));
    return member.type.baseAt(offset - member.offset);
}

std::string Type::name(Language language) const {
    if (language == Language::Wgsl) return wgsl::nameOf(*this);
    return elementName(*this) + (isArray() ? "[" + std::to_string(arraySize) + "]" : "");
}

double numberOf(Base base, Word word) {
    switch (base) {
        case Base::Float: return floatOf(word);
        case Base::Uint: return word;
        case Base::Bool: return word != 0 ? 1 : 0;
        default: return intOf(word);
    }
}

Word wordFromNumber(Base base, double number) {
    if (base == Base::Float) return wordOf(static_cast<float>(number));
    if (base == Base::Bool) return wordOf(number != 0);
    if (std::isnan(number)) return 0;
    if (base == Base::Uint)
        return static_cast<Word>(std::clamp<double>(std::round(number), 0, UINT32_MAX));
    return wordOf(
        static_cast<std::int32_t>(std::clamp<double>(std::round(number), INT32_MIN, INT32_MAX)));
}

}  // namespace fragscope
