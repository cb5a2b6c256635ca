#include "program/annotation.h"

#include <algorithm>
#include <span>

namespace fragscope {

std::optional<TextureOption> findTextureOption(std::string_view word) {
    TextureOption option;
    const auto isAmong = [&](std::span<const std::string_view> names, TextureOption::Kind kind) {
        option.kind = kind;
        option.value = std::ranges::find(names, word) - names.begin();
        return option.value < names.size();
    };
    using enum TextureOption::Kind;
    if (isAmong(kFilterNames, Filter) || isAmong(kFlipNames, Flip) ||
        isAmong(kFormatNames, Format) || isAmong(kChannelNames, Channels))
        return option;
    for (std::size_t axis = 0; axis < kAxisSuffixes.size() && !option.axis; ++axis) {
        if (!word.ends_with(kAxisSuffixes[axis])) continue;
        word.remove_suffix(kAxisSuffixes[axis].size());
        option.axis = axis;
    }
    if (isAmong(kWrapNames, Wrap)) return option;
    return std::nullopt;
}

}  // namespace fragscope
