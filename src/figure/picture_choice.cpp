#include "figure/picture_choice.h"

#include <algorithm>
#include <utility>

namespace fragscope {
namespace {

ValuePart drawnPart(const Outline& outline, const FigureState& state) {
    if (state.chosen) return outline.partOf(state.chosen->site, state.chosen->scalar);
    return {"", Type::of(Base::Float, outline.ignoresAlpha() ? 3 : 4), 0, true};
}

}  // namespace

std::vector<std::string> channelNames(const Outline& outline, const FigureState& state) {
    const ValuePart part = drawnPart(outline, state);
    const std::uint32_t count = std::min(part.type.scalarCount(), 4U);
    std::vector<std::string> names;
    for (std::uint32_t i = 0; count > 1 && i < count; ++i) {
        names.push_back(part.isColor ? std::string(1, "rgba"[i]) : nameOfScalar(part.type, i));
    }
    return names;
}

std::optional<int> shownChannel(const Outline& outline, const FigureState& state) {
    const bool exists = state.channel && *state.channel < std::ssize(channelNames(outline, state));
    return exists ? state.channel : std::nullopt;
}

ColorMap shownMap(const Outline& outline, const FigureState& state, bool plain) {
    if (const std::optional<int> channel = shownChannel(outline, state)) {
        const ValuePart part = drawnPart(outline, state);
        return colorMapFor(Type::of(part.type.baseAt(*channel)), part.isColor, plain);
    }
    if (!state.chosen) return {};
    return colorMapFor(outline, state.chosen->site, plain, state.chosen->scalar);
}

PictureRequest pictureOf(std::shared_ptr<const Shader> shader, const Outline& outline,
                         const Inputs& inputs, const FigureState& state, double pixelRatio) {
    PictureRequest request{std::move(shader), inputs};
    request.inputs.corner = 0;  // No picture depends on it.
    request.channel = shownChannel(outline, state);
    if (const auto& chosen = state.chosen) {
        request.selector = outline.selectorFor(chosen->site, state.pins);
        request.selector->firstScalar = chosen->scalar.value_or(0);
    }
    if (!request.mapped()) return request;
    request.map = shownMap(outline, state, state.grey);
    request.map.pixelRatio = static_cast<float>(std::max(1.0, pixelRatio));
    request.fitRange = !state.lockedRange;
    if (state.lockedRange) request.map.range = *state.lockedRange;
    return request;
}

}  // namespace fragscope
