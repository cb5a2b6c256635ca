#pragma once

#include <memory>

#include "eval/call_stack.h"
#include "eval/gpu_values.h"
#include "eval/machine.h"
#include "eval/trace.h"

namespace fragscope::eval {

/// Writes the Trace of the one lane, in the first block, that is not a helper.
class Recorder final : public Observer {
public:
    explicit Recorder(const Program& program);

    /// Makes it the Trace of a driver's run.
    void replay(const GpuTrace& gpu, Pixel pixel) { gpu_.emplace(program_, gpu, pixel); }

    void enter(SiteId site, const Lanes& lanes) override;
    void nextIteration(const Lanes& lanes) override;
    void leave() override;
    void value(SiteId site, const TileValue& value, const Lanes& lanes) override;
    void adopt(SiteId site, std::span<Word, 4> quad, const Lanes& lanes) override;
    void hazard(SiteId site, HazardKind kind, const Lanes& lanes) override;
    void read(Word sampler, const Footprint& footprint) override;

    /// Fills in only what it observed.
    [[nodiscard]] Trace finish();

private:
    /// A frame that began past the cut. It lasts only while it is open or a kept event is in it.
    struct LateFrame {
        std::shared_ptr<LateFrame> parent;  // Null if that is `earlyParent`.
        FrameId earlyParent = 0;
        SiteId site = kNoSite;
        std::uint32_t iteration = 0;
        FrameId id = 0;  // Once it is in the Trace.
    };

    struct OpenFrame {
        FrameId id = 0;  // Its own if `recorded`, or else that of the nearest that is.
        bool recorded = false;
        std::shared_ptr<LateFrame> late{};
    };

    struct LateEvent {
        std::uint64_t order = 0;  // Zero if there is none.
        SiteId site = kNoSite;
        OpenFrame frame;
        std::vector<Word> words;
    };

    void openFrame(bool isObserved);
    void closeFrame();
    void cutIf(bool isFull) {
        if (isFull && !trace_.truncated) cut();
    }
    void cut();
    void keepLate(SiteId site, const TileValue& value, std::uint32_t lane);
    const std::shared_ptr<LateFrame>& lateFrameAt(std::size_t depth);
    FrameId recordLate(LateFrame& frame);

    const Program& program_;
    std::optional<GpuValues> gpu_;
    Trace trace_;
    CallStack stack_;
    std::vector<OpenFrame> open_;            // Beside the stack's entries.
    std::vector<std::uint64_t> firstPaths_;  // By site.

    std::vector<LateEvent>
        late_;  // Two for each site: its last under its first path, and under any other.
    std::vector<std::uint32_t> lateHazards_;  // By site: a bit for each kind.
    std::uint64_t lateCount_ = 0;
    std::uint64_t largeLateWords_ = 0;
};

}  // namespace fragscope::eval
