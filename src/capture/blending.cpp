#include "capture/blending.h"

#include <algorithm>
#include <optional>

namespace fragscope {
inline namespace deferred {
namespace {

std::optional<float> blendFactor(std::string_view name, std::size_t channel, const Texel& fragment,
                                 const Texel& target, const Texel& constant) {
    if (name == "ZERO") return 0;
    if (name == "ONE") return 1;
    if (name == "SRC_ALPHA_SATURATE")
        return channel == 3 ? 1 : std::min(fragment[3], 1 - target[3]);
    constexpr std::string_view kOneMinus = "ONE_MINUS_";
    const bool isComplement = name.starts_with(kOneMinus);
    if (isComplement) name.remove_prefix(kOneMinus.size());
    const Texel* of = name.starts_with("SRC_")        ? &fragment
                      : name.starts_with("DST_")      ? &target
                      : name.starts_with("CONSTANT_") ? &constant
                                                      : nullptr;
    if (!of) return {};
    const float share = (*of)[name.ends_with("ALPHA") ? 3 : channel];
    return isComplement ? 1 - share : share;
}

}  // namespace

bool Blending::isKnown() const {
    return std::ranges::all_of(factors, [&](const std::string& name) {
        return blendFactor(name, 0, color, color, color).has_value();
    });
}

Texel Blending::mix(const Texel& fragment, const Texel& target) const {
    Texel mixed{};
    for (std::size_t channel = 0; channel < mixed.size(); ++channel) {
        const std::size_t part = channel / 3;
        const auto weighted = [&](const Texel& texel, std::size_t which) {
            const std::string& name = factors[2 * part + which];
            return texel[channel] * blendFactor(name, channel, fragment, target, color).value_or(0);
        };
        const std::string& equation = equations[part];
        const float own = weighted(fragment, 0);
        const float old = weighted(target, 1);
        mixed[channel] = equation == "MIN"   ? std::min(fragment[channel], target[channel])
                         : equation == "MAX" ? std::max(fragment[channel], target[channel])
                         : equation == "FUNC_SUBTRACT"         ? own - old
                         : equation == "FUNC_REVERSE_SUBTRACT" ? old - own
                                                               : own + old;
    }
    return mixed;
}

std::string Blending::text() const {
    const std::string& equation = equations[0];
    if (equation == "MIN" || equation == "MAX") return equation;
    return (equation == "FUNC_ADD" ? "" : equation + ", ") + factors[0] + ", " + factors[1];
}

}  // namespace deferred
}  // namespace fragscope
