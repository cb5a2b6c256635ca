#include "workbench/thumbnails.h"

namespace fragscope {
namespace {

/// One range for all, so that they can be compared, and hold still during a drag.
constexpr ValueRange kThumbnailRange{-0.4F, 1.2F};
/// Starting one compiles the whole graph, which cannot be done in slices. Past this it is felt.
constexpr double kFeltSeconds = 0.015;
constexpr double kGiveWaySeconds = 0.5;

}  // namespace

bool Thumbnails::update(Figure& figure, const GraphSession& session,
                        std::span<const NodeId> visible, int side, Deadline deadline) {
    std::erase_if(thumbnails_,
                  [&](const auto& entry) { return !session.graph().nodes.contains(entry.first); });
    const std::uint32_t now = figure.revisions().uniforms;
    do {
        if (job_) {
            if (!job_->advance(kFuelPerSlice)) continue;
            Thumbnail& done = thumbnails_[drawing_];
            done.texture.show(paint(map_, job_->raster()));
            done.uniforms = uniforms_;
            done.site = site_;
            job_.reset();
        }
        std::optional<std::uint32_t> oldest;
        for (const NodeId id : visible) {
            const NodeReading* reading = session.readingOf(id);
            if (!reading) continue;
            const Thumbnail& thumbnail = thumbnails_[id];
            if (thumbnail.uniforms == now && thumbnail.site == reading->site) continue;
            if (oldest && *oldest <= thumbnail.uniforms) continue;
            oldest = thumbnail.uniforms;
            drawing_ = id;
            site_ = reading->site;
        }
        if (!oldest) return false;
        const double startedAt = steadySeconds();
        if (startedAt < restsUntil_) return true;

        Inputs inputs = figure.inputs();
        inputs.width = inputs.height = side;
        feedHostInputs(*figure.shader(), figure.state().host, inputs);
        uniforms_ = now;
        map_ = colorMapFor(*figure.outline(), site_);
        if (map_.kind == MapKind::Signed) map_.range = kThumbnailRange;
        job_ = figure.evaluator().startFrame(inputs, {{}, figure.outline()->selectorFor(site_)});
        startSeconds_ = steadySeconds() - startedAt;
    } while (!deadline.passed());
    return true;
}

void Thumbnails::giveWay() {
    if (startSeconds_ > kFeltSeconds) restsUntil_ = steadySeconds() + kGiveWaySeconds;
}

const PictureTexture* Thumbnails::of(NodeId id) const {
    const auto found = thumbnails_.find(id);
    return found == thumbnails_.end() || found->second.site == kNoSite ? nullptr
                                                                       : &found->second.texture;
}

}  // namespace fragscope
