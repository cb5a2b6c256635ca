#pragma once

// Under the picture of a captured frame: its draws, and how the run compares with the page.

#include <map>
#include <optional>

#include "session/session.h"
#include "tools/page_verdict.h"
#include "workbench/picture_texture.h"

namespace fragscope {

class DrawBar {
public:
    /// Zero if the figure has no use for one.
    [[nodiscard]] static float heightFor(const Figure& figure);
    void draw(Session& session, Ui& ui, Box box);

private:
    void drawList(Session& session, Ui& ui);
    void followRun(Session& session);

    const Capture* capture_ = nullptr;  // Only to compare with.
    std::map<int, PictureTexture> thumbnails_;
    int shown_ = 0;
    int begun_ = 0;  // The draw whose code was last brought to its result.
    std::uint32_t valuesRevision_ = 0;
    std::optional<PageVerdict> verdict_;
};

}  // namespace fragscope
