#include "tools/past.h"

#include "program/pass.h"

namespace fragscope {
inline namespace deferred {

Place placeOf(const Outline& outline, const Probed& run) {
    if (outline.program().stage == Stage::Vertex)
        return {std::string(kVertexPass), run.inputs.frameNumber, 0, run.trace.pixel,
                run.inputs.corner};
    return {outline.shader().pass.value_or(std::string(kImagePass)), run.inputs.frameNumber,
            run.inputs.face, run.trace.pixel};
}

std::optional<Place> writerOf(const Place& reader, const Inputs& inputs, std::uint32_t texture,
                              const WeightedTexel& texel) {
    const std::string_view name = inputs.liveImageOf(texture);
    const std::optional<int> rank = rankOfPass(name);
    if (!rank || !inputs.textures[texture].image) return {};
    const std::vector<TextureLevel>& levels = inputs.textures[texture].image->levels;
    const auto middle = [](int at, int side, int wholeSide) {
        return (2 * at + 1) * wholeSide / (2 * side);
    };
    const int height = levels[texel.level].height;
    const int row = inputs.textures[texture].upsideDown() ? height - 1 - texel.y : texel.y;
    const bool ranEarlier =
        name != kBackbufferPass && *rank < rankOfPass(reader.pass).value_or(INT32_MAX);
    return Place{std::string(name),
                 ranEarlier ? reader.frame : reader.frame - 1,
                 texel.layer,
                 {middle(texel.x, levels[texel.level].width, levels[0].width),
                  middle(row, height, levels[0].height)}};
}

std::string describePlace(const Place& place) {
    const std::string face =
        place.pass == kCubePass ? ", face " + std::string(kFaceNames.at(place.face)) : "";
    return place.pass + face + ", frame " + std::to_string(place.frame) + ", pixel " +
           std::to_string(place.pixel.x) + ", " + std::to_string(place.pixel.y);
}

bool PlaceProber::advanceTo(const Place& place, Deadline deadline) {
    if (place != place_) {
        std::optional<PassMoment> moment = reader_->reach(place, deadline);
        if (!moment) return false;
        moment_.emplace(std::move(*moment));
        place_ = place;
        prober_.request(moment_->evaluator, moment_->inputs, place.pixel);
    }
    prober_.advance(deadline);
    return !prober_.busy();
}

}  // namespace deferred
}  // namespace fragscope
