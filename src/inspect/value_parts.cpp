#include "inspect/value_parts.h"

#include <algorithm>

#include "inspect/color_guess.h"

namespace fragscope {
namespace {

bool hasParts(const Type& type) { return type.isVector() || unfolds(type); }

/// One level down.
ValuePart nextPartHolding(const Type& type, std::uint32_t scalar) {
    if (type.structure && !type.isArray()) {
        const StructType::Member& member = *std::prev(std::ranges::upper_bound(
            type.structure->members, scalar, {}, &StructType::Member::offset));
        return {"." + member.name, member.type, member.offset,
                isNamedAsColor(member.name, member.type)};
    }
    Type part = type.indexed();
    if (part.structure && part.structure->wrapsArray) part = part.structure->members[0].type;
    const std::uint32_t index = scalar / part.scalarCount();
    return {type.isVector() ? std::string{'.', "xyzw"[index]} : "[" + std::to_string(index) + "]",
            part, index * part.scalarCount()};
}

}  // namespace

bool unfolds(const Type& type) {
    return type.base != Base::Sampler && (type.isArray() || type.isMatrix() || type.structure);
}

std::vector<ValuePart> partsOf(const Type& type, std::uint32_t maxParts) {
    std::vector<ValuePart> parts;
    for (std::uint32_t scalar = 0;
         hasParts(type) && scalar < type.scalarCount() && parts.size() < maxParts;) {
        scalar += parts.emplace_back(nextPartHolding(type, scalar)).type.scalarCount();
    }
    return parts;
}

ValuePart partHolding(ValuePart whole, std::uint32_t scalar, bool (*opens)(const Type&)) {
    while (opens(whole.type)) {
        const ValuePart part = nextPartHolding(whole.type, scalar - whole.firstScalar);
        whole.name += part.name;
        whole.type = part.type;
        whole.firstScalar += part.firstScalar;
        whole.isColor = part.isColor;
    }
    return whole;
}

std::string nameOfScalar(const Type& type, std::uint32_t scalar) {
    const std::string name = partHolding({"", type}, scalar, hasParts).name;
    return name.substr(name.starts_with('.') ? 1 : 0);
}

}  // namespace fragscope
