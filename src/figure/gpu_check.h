#pragma once

#include <memory>

#include "figure/compilation.h"
#include "gpu/gpu.h"
#include "tools/gpu_opinion.h"

namespace fragscope {

/// Takes the probed pixel's run from the GPU once the pointer has come to rest, replays it, and
/// compares it with the CPU's.
class GpuCheck {
public:
    /// What the check is about.
    struct Subject {
        const std::shared_ptr<const GoodShader>& shader;
        const Inputs& inputs;
        Pixel pixel;
        double time = 0;
        bool animating = false;
    };

    struct Circumstances {
        Gpu* gpu = nullptr;
        bool asked = false;  // The reader wants it, however long it takes.
        bool drawing = false;
        bool drawsCoarsely = false;
        bool cpuDraws = false;  // The picture is the CPU's, and so its run made the pixel.
    };

    /// Drops an answer that is no longer about the subject. It starts no work.
    void follow(const Subject& subject);
    /// `cpus` is the CPU's run of the subject, or null while that is being worked out. Returns
    /// whether there is more to do.
    [[gnu::abi_tag("deferred")]] bool advance(const Circumstances& now,
                                              const std::shared_ptr<const Probed>& cpus,
                                              Deadline deadline);

    [[nodiscard]] const GpuOpinion& opinion() const { return opinion_; }

private:
    [[nodiscard]] bool wantsAnother() const;
    /// Returns whether it could.
    bool start(const Circumstances& now, const std::shared_ptr<const Probed>& cpus);
    /// Returns whether to go on. If not, the replay has begun, unless the GPU failed.
    bool receive(const Circumstances& now);
    void conclude();

    std::shared_ptr<const GoodShader> shader_;
    Inputs inputs_;
    Pixel pixel_;
    double time_ = 0;
    double restingSince_ = 0;

    std::shared_ptr<const Probed> cpus_;  // Of the moment that the GPU was asked about.
    double askedTime_ = 0;
    double answerTime_ = 0;
    bool outdated_ = false;          // The clock has run on from `askedTime_`.
    std::unique_ptr<GpuProbe> job_;  // It is kept while it has more to give.
    std::optional<double> firstArrival_;
    bool receiving_ = false;
    bool askedBefore_ = false;  // The reader's request has had its share of time.
    Prober replay_;
    GpuOpinion opinion_;
};

}  // namespace fragscope
