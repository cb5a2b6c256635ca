#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "draw/gpu_trace.h"
#include "draw/inputs.h"
#include "draw/raster.h"
#include "draw/selector.h"
#include "eval/trace.h"

namespace fragscope {

namespace eval {
class Compiled;
}

/// What one run of a site adds to a pixel's count of operations: one for each scalar that an
/// operator or a built-in computes or that a statement stores, and at least one for a call, a
/// condition or a jump. It does not depend on how the evaluator optimises.
[[nodiscard]] std::uint32_t operationCost(const Site& site);

/// Hazards and costs over a rectangle. The vectors by pixel are laid out as the Raster's.
struct Scan {
    struct Hazard {
        HazardKind kind = HazardKind::NotANumber;
        SiteId site = kNoSite;
        std::uint32_t pixelCount = 0;
        Pixel example;
        /// Of the vertex stage: how many vertices have it, and the first, counting through the
        /// instances. They may cover no pixel.
        std::uint32_t vertexCount = 0;
        std::uint32_t vertex = 0;
    };

    /// The hazards of a pixel: those of the set `rest`, which comes earlier, and one more.
    struct HazardSet {
        std::uint32_t rest = 0;
        std::uint32_t hazard = 0;
    };

    std::vector<Hazard> hazards;  // Each site and kind once, in the order found.
    std::vector<HazardSet> hazardSets{HazardSet{0, 0}};  // The first is the empty one.
    std::vector<std::uint32_t> hazardsByPixel;           // Indices in `hazardSets`.
    std::vector<std::uint32_t> operationsByPixel;
    std::vector<std::uint64_t> operationsBySite;
};

class Crew;

struct FrameRequest {
    std::optional<Rect> rect{};          // The whole frame by default.
    std::optional<Selector> selector{};  // Draw this site's value in place of the colour,
    bool scan = false;                   // or else fill a Scan as well.
    /// Give up soon after a pixel is exhausted, leaving the rest as they were.
    bool stopWhenExhausted = false;
    /// In place of `rect`: start from this, and run only its pixels that have kExhausted.
    std::optional<Raster> unfinished{};
    bool skipsTrials = false;  // For a scan that wants the costs: see eval/trials.h.
    /// Whose site the selector has, or whose hazards and costs the scan counts: the shown stage's
    /// by default. A vertex's value is interpolated as a varying would be, `flat` unless it is of
    /// floats, and is reached if it is at every corner. A pixel has its corners' hazards.
    std::optional<Stage> stage{};
    Crew* crew = nullptr;  // Shares the work out. It must outlive the job.
};

/// Work is done in slices of about `fuel` instructions on blocks of 16 pixels; a million take a
/// few milliseconds. Dropping a job cancels it.
inline constexpr std::int64_t kUnlimitedFuel = INT64_MAX;

class ProbeJob {
public:
    virtual ~ProbeJob() = default;
    /// Returns whether the trace is complete.
    virtual bool advance(std::int64_t fuel) = 0;
    [[nodiscard]] virtual Trace take() = 0;
};

class FrameJob {
public:
    virtual ~FrameJob() = default;
    /// Returns whether the frame is complete. Rows finish from the bottom up.
    virtual bool advance(std::int64_t fuel) = 0;
    /// Whether only its Crew can take it further just now.
    [[nodiscard]] virtual bool waits() const { return false; }
    [[nodiscard]] virtual float progress() const = 0;
    [[nodiscard]] virtual Raster& raster() = 0;
    [[nodiscard]] virtual Scan& scan() = 0;
    /// The pixel at which it gave up, if it was to `stopWhenExhausted`.
    [[nodiscard]] virtual std::optional<Pixel> stoppedAt() const = 0;
};

/// Runs one shader on the CPU. It keeps the bytecode, so that new Inputs cost no compiling,
/// and a copy shares that. Use them from one thread. Jobs may outlive it. One that only draws may
/// run on any thread, but a probe or a scan may compile more as it goes.
class Evaluator {
public:
    explicit Evaluator(std::shared_ptr<const Shader> shader);

    [[nodiscard]] const std::shared_ptr<const Shader>& shader() const;

    /// Given a driver's trace of that pixel, it replays that run: it takes each recorded value in
    /// place of its own, and so each branch, and works out only what lies between them. Only a
    /// fragment stage has such a trace.
    [[nodiscard]] std::unique_ptr<ProbeJob> startProbe(const Inputs& inputs, Pixel pixel,
                                                       const GpuTrace* gpu = nullptr);
    /// See `Trace::omitted`.
    [[nodiscard]] std::unique_ptr<ProbeJob> startBriefProbe(const Inputs& inputs, Pixel pixel);
    /// The vertex stage's run for a `Scan::Hazard::vertex`, whether or not any pixel shows it.
    [[nodiscard]] std::unique_ptr<ProbeJob> startVertexProbe(const Inputs& inputs,
                                                             std::uint32_t vertex);
    [[nodiscard]] std::unique_ptr<FrameJob> startFrame(const Inputs& inputs,
                                                       FrameRequest request = {});

    [[nodiscard]] Trace probe(const Inputs& inputs, Pixel pixel, const GpuTrace* gpu = nullptr);
    [[nodiscard]] Raster render(const Inputs& inputs, FrameRequest request = {});

private:
    std::shared_ptr<eval::Compiled> compiled_;
};

/// Other cores, which give the same frame sooner: see eval/bands.h.
class Crew {
public:
    virtual ~Crew() = default;
    /// The request has no crew, and does not watch the vertex stage.
    [[nodiscard]] virtual std::unique_ptr<FrameJob> start(Evaluator& evaluator,
                                                          const Inputs& inputs,
                                                          FrameRequest request) = 0;
};

}  // namespace fragscope
