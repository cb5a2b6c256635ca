#pragma once

#include <map>
#include <memory>
#include <span>

#include "session/graph_session.h"
#include "workbench/picture_texture.h"

namespace fragscope {

/// Each node's field, drawn small on the CPU: one more GPU program for each would cost more.
class Thumbnails {
public:
    /// Redraws those of `visible` that are out of date, the oldest first. Returns whether any is
    /// left.
    bool update(Figure& figure, const GraphSession& session, std::span<const NodeId> visible,
                int side, Deadline deadline);
    /// The user is at work, so none that would hold up a frame starts for a while.
    void giveWay();
    [[nodiscard]] const PictureTexture* of(NodeId id) const;

private:
    struct Thumbnail {
        PictureTexture texture;
        std::uint32_t uniforms = 0;  // The Figure's revision that it shows.
        SiteId site = kNoSite;
    };

    std::map<NodeId, Thumbnail> thumbnails_;
    std::unique_ptr<FrameJob> job_;
    NodeId drawing_ = 0;
    ColorMap map_;
    std::uint32_t uniforms_ = 0;
    SiteId site_ = kNoSite;
    double startSeconds_ = 0;  // What the last one took to start.
    double restsUntil_ = 0;
};

}  // namespace fragscope
