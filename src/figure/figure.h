#pragma once

#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "figure/clock.h"
#include "figure/commands.h"
#include "figure/companions.h"
#include "figure/compilation.h"
#include "figure/controls.h"
#include "figure/governor.h"
#include "figure/listing.h"
#include "figure/painter.h"
#include "figure/shader_facts.h"
#include "figure/shown_run.h"
#include "inspect/line_values.h"
#include "tools/inspector.h"

namespace fragscope {

/// Each goes up when that part of the view changes, so that a front end can leave the rest alone.
struct Revisions {
    std::uint32_t source = 0;    // `checked()`, and perhaps `outline()`.
    std::uint32_t listing = 0;   // `listing()`
    std::uint32_t uniforms = 0;  // Those that the host does not feed, and `controls()`.
    std::uint32_t readouts = 0;  // `readoutNames`, for a given listing.
    std::uint32_t values = 0;    // `occurrences()` and `probed()`.
};

/// One figure: a text, a FigureState, and the picture, values and answers that follow from them.
/// Changes flow one way. A command changes the state; each part is then told what it depends on,
/// and notices for itself whether that changed; `update` gives the parts time to work; and
/// figure/view.h reads the result.
class Figure {
public:
    /// With no Screen nothing is drawn, and with no Gpu the CPU draws. Both must outlive their use.
    explicit Figure(Screen* screen = nullptr, Gpu* gpu = nullptr, Calendar calendar = nullptr)
        : clock_(calendar), painter_(screen, gpu) {}
    Figure(const Figure&) = delete;
    Figure& operator=(const Figure&) = delete;

    // From the host.

    /// Keeps the state, and the chosen line follows the edit. If the text has errors, the last good
    /// shader stays and goes on drawing. See `checked().missingFiles` and `missingImages`.
    void load(Bundle bundle);
    /// The author's settings, which apply at once and again at each Reset. Null removes one.
    void setAttribute(const std::string& name, const std::string* text);
    void resize(const StageSize& stage);
    /// Whether code for a host with a shape of its own keeps that shape on any stage.
    void keepHostShape(bool keeps);
    /// Call it before the old Gpu goes.
    void setGpu(Gpu* gpu);
    /// While a page lacks the deferred part of the core, whatever needs that waits.
    void holdBack(bool held);
    /// Stops dropping resolution, until the next `load`.
    void insistOnFullResolution();

    /// Takes one of figure/commands.h, and returns what that does.
    template <typename Command>
    auto apply(const Command& command) {
        FigureState next = state_;
        if constexpr (std::is_void_v<decltype(command.change(next, *this))>) {
            command.change(next, *this);
            enter(std::move(next));
        } else {
            auto outcome = command.change(next, *this);
            enter(std::move(next));
            return outcome;
        }
    }

    /// Moves time on by `seconds`, then probes, draws and inspects until the deadline. Returns
    /// whether it should be called again at the next frame; if not, only a change makes work.
    bool update(double seconds, Deadline deadline);
    /// The probed pixel alone, for answering a pointer at once.
    void updateValues(Deadline deadline);

    // What it was given.

    [[nodiscard]] const ImageStore& images() const { return compilation_.images(); }
    [[nodiscard]] const Bundle& bundle() const { return compilation_.bundle(); }
    [[nodiscard]] const Settings& attributes() const { return attributes_; }
    [[nodiscard]] const StageSize& stage() const { return stage_; }
    [[nodiscard]] const FigureState& state() const { return state_; }
    [[nodiscard]] bool heldBack() const { return heldBack_; }
    /// The state that the attributes give.
    [[nodiscard]] FigureState startingState() const;

    // What follows from the text.

    [[nodiscard]] Revisions revisions() const;
    /// Of the latest text, good or not.
    [[nodiscard]] const Checked& checked() const { return compilation_.checked(); }
    [[nodiscard]] bool broken() const { return !checked().shader; }
    /// These are of the last good text, and null before there is one.
    [[nodiscard]] const GoodShader* good() const { return compilation_.good().get(); }
    [[nodiscard]] const std::shared_ptr<const GoodShader>& sharedGood() const {
        return compilation_.good();
    }
    [[nodiscard]] std::shared_ptr<const Shader> shader() const {
        return good() ? good()->shader : nullptr;
    }
    [[nodiscard]] const Outline* outline() const { return good() ? &good()->outline : nullptr; }
    [[nodiscard]] Evaluator& evaluator() const { return good()->evaluator; }

    // And from the state.

    [[nodiscard]] const Viewport& viewport() const { return viewport_; }
    [[nodiscard]] Pixel pixel() const { return viewport_.pixelFromPosition(state_.position); }
    [[nodiscard]] const Inputs& inputs() const { return inputs_; }
    [[nodiscard]] const Listing& listing() const { return listing_; }
    [[nodiscard]] const std::vector<Control>& controls() const { return controls_; }
    [[nodiscard]] std::optional<glm::ivec2> fixedSize() const {
        return fixedSizeOf(shader().get(), state_);
    }
    /// The host's width over its height, while the frame keeps to that.
    [[nodiscard]] std::optional<double> hostAspect() const;
    [[nodiscard]] const Uniform* camera() const { return cameraOf(shader().get()); }
    [[nodiscard]] glm::dvec3 view() const { return viewOf(shader().get(), inputs_); }
    [[nodiscard]] bool uses(HostInput input) const { return usesInput(shader().get(), input); }
    [[nodiscard]] bool usesMouse() const {
        return uses(HostInput::Mouse) || uses(HostInput::MouseDrag);
    }
    [[nodiscard]] bool hasClock() const { return movesWithTime(shader().get(), inputs_); }

    // And from the work.

    [[nodiscard]] const Painter& painter() const { return painter_; }
    [[nodiscard]] int coarseness() const { return governor_.coarseness(); }
    /// The run on show: the GPU's once it has come, and until then the CPU's last. Null before the
    /// first one of this shader.
    [[nodiscard]] const Probed* probed() const { return run_.probed(); }
    [[nodiscard]] const Occurrences* occurrences() const { return run_.occurrences(); }
    /// Those that stand beside the code. A tool may pick others than the pins do.
    [[nodiscard]] const Occurrences* listed() const { return inspector_.listed(occurrences()); }
    /// The state's pins, or if those do not pick the site's listed occurrence, some that do.
    [[nodiscard]] std::vector<Pin> pinsToListed(SiteId site) const;
    /// Whether `probed()` is of an earlier pixel or earlier inputs, and should be greyed.
    [[nodiscard]] bool stale() const { return run_.stale(); }
    [[nodiscard]] bool showsGpuRun() const { return run_.isGpus(); }
    [[nodiscard]] const GpuOpinion& gpuOpinion() const { return run_.gpuOpinion(); }
    /// One for each of the state's, unless it is held back.
    [[nodiscard]] std::span<const std::unique_ptr<LiveWatch>> watches() const {
        if (!companions_) return {};
        return companions_->watches();
    }
    /// The one whose picture stands in place of the result, or null.
    [[nodiscard]] const LiveWatch* shownWatch() const;
    [[nodiscard]] const Inspector& inspector() const { return inspector_; }
    /// For the Inspector's questions. There must be a shader.
    [[nodiscard]] Situation situation() const;

private:
    /// What each Revision counts.
    struct Counters {
        Tracker<std::uint32_t, ListingOptions> listing;
        Tracker<std::uint32_t, decltype(FigureState::uniforms), std::string, std::vector<Texture>>
            uniforms;
        Tracker<std::string, std::string> readouts;
        Tracker<std::array<std::uint32_t, 6>, bool> values;
    };

    [[nodiscard]] bool animating() const { return state_.playing && hasClock(); }
    [[nodiscard]] double framePixelsPerPoint() const;
    void enter(FigureState next);
    void derive();
    void deriveCompanions();
    void deriveFromRun();
    void countValues();
    void advanceValues(Deadline deadline);
    void draw(Deadline deadline);

    Compilation compilation_;
    Settings attributes_;
    StageSize stage_;
    bool keepsHostShape_ = false;
    bool heldBack_ = false;
    WatchHistory watchHistory_;
    FigureState state_;
    Clock clock_;
    Governor governor_;

    Viewport viewport_;
    Inputs inputs_;
    Listing listing_;
    std::vector<Control> controls_;
    Counters counters_;

    Painter painter_;
    ShownRun run_;
    std::unique_ptr<Companions> companions_;
    Inspector inspector_;
};

}  // namespace fragscope
