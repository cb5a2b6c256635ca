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
#include "figure/run_folding.h"
#include "figure/shader_facts.h"
#include "figure/shown_run.h"
#include "figure/simulation.h"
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

/// A text that a figure has not taken. It must be loaded again, with the files that it is known to
/// lack or, if there are none, once the figure is no longer held back.
struct Postponed {
    std::vector<std::string> missingFiles;
    bool needsWgsl = false;  // It waits for WGSL's part of the core.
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
    /// A figure that is held back takes only a plain shader with no errors, and postpones any
    /// other, and any edit that the reader's choices must be carried through.
    std::optional<Postponed> load(Bundle bundle);
    /// The author's settings, which apply at once and again at each Reset. Null removes one.
    void setAttribute(const std::string& name, const std::string* text);
    void resize(const StageSize& stage);
    /// Whether code for a host with a shape of its own keeps that shape on any stage.
    void keepHostShape(bool keeps);
    /// Call it before the old Gpu goes.
    void setGpu(Gpu* gpu);
    /// Call it before the figure has buffers. It must outlive the figure.
    void setCrew(Crew* crew) { painter_.setCrew(crew); }
    /// While a page lacks the deferred part of the core, whatever needs that waits. While
    /// it `lacksWgsl`, which is another part, so does a text in that language.
    void holdBack(bool held, bool lacksWgsl = false);
    /// Whether the host makes do with a brief run while the pointer moves: see `Trace::omitted`.
    void allowBriefRuns(bool allows) { allowsBrief_ = allows; }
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
    /// The probed pixel alone, for answering a pointer at once; and unless that `drawsNothing`, the
    /// buffers that it reads.
    void updateValues(Deadline deadline, bool drawsNothing = false);

    // What it was given.

    [[nodiscard]] const ImageStore& images() const { return compilation_.images(); }
    [[nodiscard]] const MeshStore& meshes() const { return compilation_.meshes(); }
    [[nodiscard]] const Bundle& bundle() const { return compilation_.bundle(); }
    /// Null unless the bundle is a page's frame. The state's `draw` is then one that it has.
    [[nodiscard]] const CapturedFrame* captured() const { return compilation_.captured(); }
    [[nodiscard]] const Settings& attributes() const { return attributes_; }
    [[nodiscard]] const StageSize& stage() const { return stage_; }
    [[nodiscard]] const FigureState& state() const { return state_; }
    [[nodiscard]] bool heldBack() const { return heldBack_; }
    /// Whether nothing in the `wgsl` namespace may be called yet.
    [[nodiscard]] bool lacksWgsl() const { return lacksWgsl_; }
    /// Whether it can show nothing until it is no longer held back.
    [[nodiscard]] bool waitsForDeferred() const { return waitsForDeferred_; }
    /// Whether at least the picture waits, as any does but the result in 32 bits.
    [[nodiscard]] bool pictureWaits() const;
    /// The state that the attributes give.
    [[nodiscard]] FigureState startingState() const;

    // What follows from the text.

    [[nodiscard]] Revisions revisions() const;
    /// Of the latest text, good or not.
    [[nodiscard]] const Checked& checked() const { return compilation_.checked(); }
    [[nodiscard]] bool broken() const { return !checked().shader; }
    [[nodiscard]] const CheckedPasses& checkedPasses() const {
        return compilation_.checkedPasses();
    }
    /// Whether the latest text has it, or the last good one.
    [[nodiscard]] bool hasPass(const std::string& name) const;
    /// These are of the last good text, and null before there is one. All but the first are of the
    /// pass on show.
    [[nodiscard]] const GoodPasses* passes() const { return compilation_.passes().get(); }
    /// The same, but in a capture those of the draw that these settings name.
    [[nodiscard]] const GoodPasses* passesFor(const Settings& settings) const;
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

    /// Whether the pass on show is the one whose lines and variables the attributes name.
    [[nodiscard]] bool showsAuthorsPass() const;
    [[nodiscard]] bool showsVertices() const {
        return good() && good()->shader->shown == Stage::Vertex;
    }
    /// Image's size. The viewport has that of the pass on show.
    [[nodiscard]] glm::ivec2 frame() const { return frame_; }
    [[nodiscard]] const Viewport& viewport() const { return viewport_; }
    [[nodiscard]] Pixel pixel() const { return viewport_.pixelFromPosition(state_.position); }
    /// Until it `hasFrame`, they lack the buffers.
    [[nodiscard]] const Inputs& inputs() const { return inputs_; }
    /// The same uniforms, images and frame, laid out for another version of the pass.
    [[nodiscard]] Inputs inputsOf(const GoodShader& other) const;
    /// Each pass's, with the state's uniforms and no buffers.
    [[nodiscard]] const std::vector<Inputs>& inputsOfPasses() const { return fed_; }
    /// As `GoodPasses::ownerOf` finds it. Null if there is none.
    [[nodiscard]] const Uniform* uniformNamed(std::string_view name) const;
    [[nodiscard]] std::vector<double> valuesOf(const Uniform& uniform) const;
    /// Of a `vec3`.
    [[nodiscard]] glm::dvec3 vectorOf(const Uniform& uniform) const;
    [[nodiscard]] const Listing& listing() const { return listing_; }
    [[nodiscard]] const std::vector<Control>& controls() const { return controls_; }
    [[nodiscard]] std::optional<glm::ivec2> fixedSize() const;
    /// The host's width over its height, while the frame keeps to that.
    [[nodiscard]] std::optional<double> hostAspect() const;
    [[nodiscard]] const Uniform* camera() const { return cameraOf(passes()); }
    /// The `@view`'s centre and zoom, or those of a view that has not moved.
    [[nodiscard]] glm::dvec3 view() const;
    [[nodiscard]] bool uses(HostInput input) const { return usesInput(passes(), input); }
    [[nodiscard]] bool usesMouse() const {
        return uses(HostInput::Mouse) || uses(HostInput::MouseDrag);
    }
    [[nodiscard]] bool hasClock() const;

    // And from the work.

    /// Null unless a frame depends on those before it, and while it is held back.
    [[nodiscard]] const Simulation* simulation() const { return simulation_.get(); }
    /// Whether there are inputs to draw and probe with, if only those of an earlier frame.
    [[nodiscard]] bool hasFrame() const { return hasFrame_; }
    /// Whether the buffers of the state's frame are still to come.
    [[nodiscard]] bool awaitsFrame() const;
    /// Of the picture, and of the buffers before it. It is 1 when all is drawn.
    [[nodiscard]] float progress() const;
    [[nodiscard]] const Painter& painter() const { return painter_; }
    [[nodiscard]] int coarseness() const { return fixedSize() ? 1 : governor_.coarseness(); }
    /// The run on show: the GPU's once it has come, and until then the CPU's last. Null before the
    /// first one of this shader.
    [[nodiscard]] const Probed* probed() const { return run_.probed(); }
    [[nodiscard]] const Occurrences* occurrences() const { return run_.occurrences(); }
    /// Whether there is a run, and it is not brief. Only the values of lines may be read without
    /// one.
    [[nodiscard]] bool hasWholeRun() const { return probed() && !probed()->trace.isBrief(); }
    /// Whether `update` has yet to give the run that is wanted.
    [[nodiscard]] bool awaitsRun() const { return stale() || run_.isBrief(); }
    /// Those that stand beside the code. A tool may pick others than the pins do.
    [[nodiscard]] const Occurrences* listed() const { return inspector_.listed(occurrences()); }
    /// The state's pins, or if those do not pick the site's listed occurrence, some that do.
    [[nodiscard]] std::vector<Pin> pinsToListed(SiteId site) const;
    /// Whether `probed()` is of an earlier pixel or earlier inputs, and should be greyed.
    [[nodiscard]] bool stale() const {
        return run_.stale() || (awaitsFrame() && !(animating() && probed()));
    }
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
        Tracker<std::uint32_t, ListingOptions, std::uint32_t> listing;
        Tracker<std::uint32_t, decltype(FigureState::uniforms), std::string, std::vector<Texture>,
                std::vector<LiveRead>, int>
            uniforms;
        Tracker<std::string, std::string> readouts;
        Tracker<std::array<std::uint32_t, 6>, bool> values;
    };

    [[nodiscard]] bool animating() const { return state_.playing && hasClock(); }
    [[nodiscard]] double framePixelsPerPoint() const;
    void enter(FigureState next);
    void followText(const std::shared_ptr<const GoodPasses>& before);
    void derive();
    void deriveListing();
    void deriveFrame();
    void deriveInputs();
    [[nodiscard]] Inputs stillInputsOf(const GoodShader& good, const GoodPass& pass) const;
    [[nodiscard]] Inputs inputsOf(const GoodShader& good, std::size_t pass) const;
    void aimRuns();
    void deriveCompanions();
    void deriveFromRun();
    void countValues();
    void advanceValues(Deadline deadline);
    void advanceFrames(Deadline deadline);
    void draw(Deadline deadline);
    void observePace(const DrawingPace& pace);

    Compilation compilation_;
    Settings attributes_;
    StageSize stage_;
    bool keepsHostShape_ = false;
    bool allowsBrief_ = false;
    bool heldBack_ = false;
    bool lacksWgsl_ = false;
    WatchHistory watchHistory_;
    FigureState state_;
    Clock clock_;
    Governor governor_;

    std::unique_ptr<Simulation> simulation_;
    bool waitsForDeferred_ = false;
    bool hasFrame_ = false;
    Deadline nextProbe_;         // While buffers play.
    Stopwatch bufferStopwatch_;  // Of the latest frame's buffers.

    glm::ivec2 frame_{512, 512};
    Viewport viewport_;
    std::vector<Inputs> fed_;
    Inputs inputs_;
    Listing listing_;
    RunFolding folding_;
    std::vector<Control> controls_;
    Counters counters_;

    Painter painter_;
    ShownRun run_;
    std::unique_ptr<Companions> companions_;
    Inspector inspector_;
};

}  // namespace fragscope
