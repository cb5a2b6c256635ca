#pragma once

#include <memory>
#include <optional>
#include <string>

#include "figure/figure.h"
#include "inspect/gpu_comparison.h"

namespace fragscope {

/// Asks the GPU for its own run of the probed pixel once the pointer has come to rest, and
/// compares it with the CPU's.
class GpuCheck {
public:
    struct Answer {
        GpuComparison comparison;
        GpuTrace trace;
        /// When it was asked, if the clock has run on since. It is then not the run that is shown.
        std::optional<double> earlierTime;
    };

    /// `thorough` is for when the reader has asked: it goes further, and takes on heavy shaders.
    /// Returns whether there is more to do.
    bool update(const Figure& figure, bool thorough);
    /// Drops an answer that is no longer about the figure's pixel. It starts no work.
    void follow(const Figure& figure);
    /// Call it before the Gpu goes.
    void cancel() { *this = {}; }

    [[nodiscard]] const Answer* answer() const { return answer_ ? &*answer_ : nullptr; }
    /// Why the GPU cannot be asked, if so.
    [[nodiscard]] const std::string& failure() const { return failure_; }
    /// Whether it waits for the reader to ask, because the shader is heavy.
    [[nodiscard]] bool declined() const { return declined_; }

private:
    std::shared_ptr<const Shader> shader_;
    Inputs inputs_;
    Pixel pixel_;
    double time_ = 0;
    double restingSince_ = 0;

    std::unique_ptr<GpuProbe> job_;
    Trace asked_;
    bool thorough_ = false;
    bool outdated_ = false;
    bool declined_ = false;
    std::optional<Answer> answer_;
    std::string failure_;
};

}  // namespace fragscope
