#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "figure/change_search.h"
#include "figure/live_watch.h"
#include "tools/tool.h"

namespace fragscope {
inline namespace deferred {

/// The runs that go along with the probed one: the second of a comparison, and each watch's. A
/// Figure has them only while its state asks for some.
class Companions {
public:
    explicit Companions(Gpu* gpu) : gpu_(gpu) {}

    /// It starts no work, apart from checking a new watch. `against` is the other pixel.
    void follow(const Leader& leader, Pixel against);
    /// The CPU's values alone.
    void advanceValues(Deadline deadline);
    /// `gpus` is whether the figure shows the GPU's run. Returns whether there is more to do.
    bool advance(const GpuCheck::Circumstances& now, bool gpus, Deadline deadline);

    /// Two runs are compared only if both are the GPU's or both the CPU's, and of one moment.
    [[nodiscard]] bool allowGpus(const GpuOpinion& leaders) const;
    /// Call it after any of the above.
    void pick(bool gpus);

    [[nodiscard]] Situation::Second second() const;
    [[nodiscard]] const std::vector<std::unique_ptr<LiveWatch>>& watches() const {
        return watches_;
    }

private:
    void followSecond(const Leader& leader, Pixel against);

    Gpu* gpu_;
    std::vector<std::unique_ptr<LiveWatch>> watches_;

    std::shared_ptr<const GoodShader> secondShader_;  // Null unless two runs are compared.
    Tracker<std::shared_ptr<const GoodShader>, std::shared_ptr<const GoodShader>> shaders_;
    std::vector<SiteId> sites_;
    Inputs secondInputs_;
    ShownRun secondRun_;
    std::optional<OtherRun> other_;
    std::optional<ChangeSearch> changes_;
};

}  // namespace deferred
}  // namespace fragscope
