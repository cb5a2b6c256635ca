#include "program/half.h"

namespace fragscope {

bool isHalfAt(const Type& type, Precision precision, std::uint32_t scalar) {
    if (!type.structure) return isHalf(type, precision);
    scalar %= type.structure->scalarCount;
    const StructType::Member* member = &type.structure->members.back();
    while (member->offset > scalar) --member;
    return isHalfAt(member->type, member->precision, scalar - member->offset);
}

void roundHalves(const Type& type, Precision precision, std::span<Word> value) {
    for (std::uint32_t at = 0; at < value.size(); ++at) {
        if (isHalfAt(type, precision, at)) value[at] = applyOp(Op::RoundHalf, {value[at]});
    }
}

}  // namespace fragscope
