#pragma once

#include <array>
#include <memory>
#include <optional>

#include "figure/leader.h"
#include "figure/offscreen_picture.h"
#include "tools/frame_changes.h"

namespace fragscope {
inline namespace deferred {

/// Draws a shader and its kept version, and compares the frames.
class ChangeSearch {
public:
    ChangeSearch(const Leader& leader, Gpu* gpu);

    /// While the clock runs, the last answer stands until the next.
    void follow(const Leader& leader, const Inputs& keptInputs);
    /// Returns whether there is more to do.
    bool advance(Deadline deadline);

    /// Null until there is one.
    [[nodiscard]] const FrameChanges* answer() const { return answer_ ? &*answer_ : nullptr; }
    /// None once the answer is up to date.
    [[nodiscard]] std::optional<float> progress() const;

private:
    struct Version {
        std::shared_ptr<const GoodShader> shader;
        OffscreenPicture picture;
        std::optional<Raster> colors{};
    };

    std::array<Version, 2> versions_;
    Tracker<Inputs, Inputs> inputs_;
    bool working_ = false;
    std::optional<FrameChanges> answer_;
};

}  // namespace deferred
}  // namespace fragscope
