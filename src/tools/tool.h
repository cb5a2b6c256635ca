#pragma once

#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#include "inspect/hazards.h"
#include "inspect/two_runs.h"
#include "tools/frame_changes.h"
#include "tools/gpu_opinion.h"
#include "tools/past.h"
#include "tools/prober.h"
#include "tools/tool_view.h"

namespace fragscope {

/// All that a tool may look at. It is made afresh for each call, and a tool keeps none of it.
struct Situation {
    const Outline& outline;
    Evaluator& evaluator;
    const Inputs& inputs;
    Pixel pixel;
    std::span<const Pin> pins;
    const ToolChoice& asked;
    const GpuOpinion& gpu;

    /// The run on show, the CPU's or the GPU's, and what the pins pick. Null before the first.
    const Probed* probed = nullptr;
    const Occurrences* occurrences = nullptr;
    bool stale = false;           // They are of an earlier pixel or earlier inputs.
    bool awaitsWholeRun = false;  // They are null because the run on show is brief.

    std::uint32_t shaderRevision = 0;  // Changes with `outline`.
    std::uint32_t runRevision = 0;     // Changes with `probed` and `occurrences`.
    bool broken = false;               // A later text has errors.
    bool animating = false;
    double pixelRatio = 1;  // The frame's pixels to a point on the screen.

    /// What the probed run is compared with, if anything.
    struct Second {
        const OtherRun* run = nullptr;  // Null before its first.
        std::uint32_t shaderRevision = 0;
        std::uint32_t runRevision = 0;
        /// Of another version, while the tool that kept it is open.
        const FrameChanges* changes = nullptr;
        std::optional<float> changesProgress{};
    };

    Second second{};
    SiteId chosen = kNoSite;  // The one whose picture is shown.
    Place place{};
    const Past* past = nullptr;  // Null unless frames depend on earlier ones.
    /// Changes with the uniforms, the images and all else that is not the Past's own.
    std::uint32_t settingsRevision = 0;
    std::optional<Place> cameFrom{};  // Where Back leads.
    bool canGoBack = false;
    bool heldBack = false;  // Nothing in the `deferred` namespace may be called yet.
    Crew* crew = nullptr;

    [[nodiscard]] bool showsGpuRun() const { return probed && probed->trace.replay; }
};

/// The code that marks are wanted for: the whole listing, or one call of a function.
struct MarkedCode {
    const Function* function = nullptr;
    FrameId call =
        0;  // In the probed trace. Zero for the listing, and for a call that did not run.

    /// Whether the event happened in this code.
    [[nodiscard]] bool holds(const Trace& trace, EventId event) const {
        return (!function || call != 0) && isWithin(trace, trace.events[event].frame, call);
    }
    /// For a call: what ran on the function's own lines.
    [[nodiscard]] std::vector<EventId> ownEvents(const Outline& outline, const Trace& trace) const {
        std::vector<EventId> events;
        if (call == 0) return events;
        for (EventId id = trace.frames[call].firstEvent; id < trace.frames[call].endEvent; ++id) {
            if (outline.site(trace.events[id].site).function == function) events.push_back(id);
        }
        return events;
    }
};

/// What is looked for at the probed pixel whatever the tool.
struct Findings {
    std::vector<HazardNote> hazards;
    bool pending = false;  // They, or the tool's own, are still being worked out.
};

/// One question about one shader, and the work towards its answer. The Inspector makes a new one
/// when either changes. Each kind's class is in the `deferred` namespace.
class Tool {
public:
    virtual ~Tool() = default;

    /// The probed run has changed, and what was found in the last one no longer holds.
    virtual void forgetRun() {}
    /// Looks into the probed run, in as many calls as it needs. Returns whether it has finished.
    virtual bool examineRun(const Situation& /*now*/, Deadline /*deadline*/) { return true; }

    /// Work on other pixels: see SurveyTool. `follow` comes after every change, and must be quick.
    virtual void follow(const Situation& /*now*/) {}
    virtual void survey(const Situation& /*now*/, Deadline /*deadline*/) {}
    /// None once that work is done.
    [[nodiscard]] virtual std::optional<float> progress() const { return {}; }

    [[nodiscard]] virtual ToolView view(const Situation& now, const Findings& findings) const = 0;
    virtual void mark(const Situation& /*now*/, const MarkedCode& /*code*/,
                      LineMarks& /*marks*/) const {}
    /// What to list beside the code, if not the Situation's own.
    [[nodiscard]] virtual const Occurrences* occurrences() const { return nullptr; }
    /// A new picture is a new object.
    [[nodiscard]] virtual std::shared_ptr<const Overlay> overlay() const { return nullptr; }
};

/// For `ToolKind::open`.
template <typename Kind>
std::unique_ptr<Tool> makeTool(const ToolChoice& choice) {
    if constexpr (std::is_constructible_v<Kind, const ToolChoice&>) {
        return std::make_unique<Kind>(choice);
    } else {
        return std::make_unique<Kind>();
    }
}

}  // namespace fragscope
