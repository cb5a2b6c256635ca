#pragma once

#include <memory>

#include "gpu/gpu.h"
#include "tools/tool.h"

namespace fragscope {

/// Asks the GPU for its own run of the probed pixel once the pointer has come to rest, and
/// compares it with the CPU's.
class GpuCheck {
public:
    /// What the check is about.
    struct Subject {
        const std::shared_ptr<const Shader>& shader;
        const Inputs& inputs;
        Pixel pixel;
        double time = 0;
        bool animating = false;
    };
    /// What else the GPU has to do.
    struct Load {
        bool drawing = false;
        bool struggling = false;  // It draws this shader coarsely, or not at all.
    };

    /// Drops an answer that is no longer about the subject. It starts no work.
    void follow(const Subject& subject);
    /// `gpu` may be null. Returns whether there is more to do.
    bool advance(Gpu* gpu, const Situation& now, double time, Load load);

    [[nodiscard]] const GpuOpinion& opinion() const { return opinion_; }

private:
    std::shared_ptr<const Shader> shader_;
    Inputs inputs_;
    Pixel pixel_;
    double time_ = 0;
    Deadline rest_;

    std::unique_ptr<GpuProbe> job_;
    Trace asked_;
    bool thorough_ = false;
    bool outdated_ = false;
    GpuOpinion opinion_;
};

}  // namespace fragscope
