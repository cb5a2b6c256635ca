#include "tools/past.h"

#include "program/pass.h"

namespace fragscope {
inline namespace deferred {

Place placeOf(const Outline& outline, const Probed& run) {
    if (outline.program().stage == Stage::Vertex)
        return {std::string(kVertexPass), run.inputs.frameNumber, 0,
                run.trace.pixel,          run.inputs.corner,      run.inputs.draw};
    return {outline.shader().pass.value_or(std::string(kImagePass)),
            run.inputs.frameNumber,
            run.inputs.face,
            run.trace.pixel,
            0,
            run.inputs.draw};
}

std::string passOf(const Place& place) {
    return place.draw.number > 0 ? "Draw " + std::to_string(place.draw.number) : place.pass;
}

RunOutput outputOf(const DrawnPixel& writer, int frame) {
    return {{.pass = std::string(kImagePass),
             .frame = frame,
             .pixel = writer.pixel,
             .draw = {writer.draw}},
            static_cast<OutputIndex>(writer.output)};
}

std::string describePlace(const Place& place) {
    const std::string pixel =
        ", pixel " + std::to_string(place.pixel.x) + ", " + std::to_string(place.pixel.y);
    if (place.draw.number > 0) return "draw " + std::to_string(place.draw.number) + pixel;
    const std::string face =
        place.pass == kCubePass ? ", face " + std::string(kFaceNames.at(place.face)) : "";
    return place.pass + face + ", frame " + std::to_string(place.frame) + pixel;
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
