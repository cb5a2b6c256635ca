#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "figure/controls.h"
#include "figure/listing.h"
#include "figure/painter.h"
#include "figure/prober.h"
#include "figure/settings.h"
#include "figure/state.h"
#include "inspect/line_values.h"

namespace fragscope {

/// A shader with everything that it names.
struct Bundle {
    Sources sources;
    std::map<std::string, std::shared_ptr<const Mipmaps>> images;
    /// Why an image file has no texels, worded to follow its name: "is too large".
    std::map<std::string, std::string> refusedImages;
};

/// Each goes up when that part of the view changes, so that a front end can leave the rest alone.
struct Revisions {
    std::uint32_t source = 0;    // `checked()`, and perhaps `outline()`.
    std::uint32_t listing = 0;   // `listing()`
    std::uint32_t uniforms = 0;  // Those that the host does not feed, and `controls()`.
    std::uint32_t readouts = 0;  // `readoutNames`, for a given listing.
    std::uint32_t values = 0;    // `occurrences()` and `probed()`.
};

/// Tells the date.
using Calendar = Date (*)();

/// One figure: a shader, a FigureState, and the picture and values that follow from them. Commands
/// only change the state; `update` does the work. figure/view.h has what to show around them.
class Figure {
public:
    /// With no Screen nothing is drawn, and with no Gpu the CPU draws. Both must outlive their use.
    /// With no Calendar the date stays zero, so that the same state always gives the same picture.
    explicit Figure(Screen* screen = nullptr, Gpu* gpu = nullptr, Calendar calendar = nullptr);
    Figure(const Figure&) = delete;
    Figure& operator=(const Figure&) = delete;

    // From the host.

    /// Keeps the state, and the chosen line follows the edit. If the text has errors, the last good
    /// shader stays and goes on drawing. See `checked().missingFiles` and `missingImages()`.
    void load(Bundle bundle);
    /// The author's settings, which apply at once and again at each `reset`. Null removes one.
    void setAttribute(const std::string& name, const std::string* text);
    void resize(const StageSize& stage);
    /// Call it before the old Gpu goes.
    void setGpu(Gpu* gpu);

    /// Moves time on by `seconds`, then probes and draws until the deadline. Returns whether it
    /// should be called again at the next frame; if not, only a command makes work.
    bool update(double seconds, Deadline deadline);
    /// The probe alone, for answering a pointer at once.
    void updateValues(Deadline deadline);

    // Commands.

    [[nodiscard]] const FigureState& state() const { return state_; }
    /// Any change at all. Its sites must be the current shader's.
    void setState(FigureState state);
    void reset();
    [[nodiscard]] Settings save() const;
    /// Returns what could not be restored.
    std::vector<SettingProblem> restore(const Settings& settings);
    /// Takes the other's probe, clock and same-named uniforms.
    void follow(const Figure& other);

    void pointAt(glm::dvec2 position);
    /// Also pauses time and keeps the frame's size, until `unpin`.
    void pin(Pixel pixel);
    void unpin();
    /// Shows a site's picture, or with none the result.
    void choose(std::optional<SiteId> site, bool byLine = false);
    /// The same, but goes back to the result if that site is the one shown.
    void toggleChoice(SiteId site, bool byLine);
    void lockRange(bool locked);
    /// Returns what is wrong, if anything.
    std::optional<std::string> setUniform(const std::string& name, std::vector<double> values);
    void setPlaying(bool playing);
    void setTime(double seconds);
    /// Moves the `@orbit` camera, or else the `@view`, or else the Lens.
    void move(const Motion& motion);
    /// Moves the Lens, whatever camera the shader has.
    void moveLens(const Motion& motion);
    /// Undoes every `move`.
    void resetCamera();
    /// Stops dropping resolution, until the next `load`.
    void insistOnFullResolution();

    /// Shows another run of the probed pixel, the GPU's, in `occurrences()` until the next probe.
    void standIn(std::optional<Trace> trace);
    [[nodiscard]] bool hasStandIn() const { return standIn_.has_value(); }

    // What there is to show.

    [[nodiscard]] const Revisions& revisions() const { return revisions_; }
    [[nodiscard]] const Bundle& bundle() const { return bundle_; }
    /// Of the latest text, good or not.
    [[nodiscard]] const Checked& checked() const { return checked_; }
    [[nodiscard]] bool broken() const { return !checked_.shader; }
    /// Of the last good text. Null before there is one.
    [[nodiscard]] const std::shared_ptr<const Shader>& shader() const { return shader_; }
    [[nodiscard]] const Outline* outline() const { return outline_ ? &*outline_ : nullptr; }
    [[nodiscard]] Evaluator& evaluator() { return *evaluator_; }
    [[nodiscard]] const Inputs& inputs() const { return inputs_; }
    [[nodiscard]] const Listing& listing() const { return listing_; }
    [[nodiscard]] const std::vector<Control>& controls() const { return controls_; }
    [[nodiscard]] const Viewport& viewport() const { return viewport_; }
    [[nodiscard]] const StageSize& stage() const { return stage_; }
    [[nodiscard]] Pixel pixel() const { return viewport_.pixelFromPosition(state_.position); }
    [[nodiscard]] const Painter& painter() const { return painter_; }

    /// The last finished probe. Null before the first one of this shader.
    [[nodiscard]] const Probed* probed() const { return prober_.latest(); }
    [[nodiscard]] const Occurrences* occurrences() const {
        return occurrences_ ? &*occurrences_ : nullptr;
    }
    /// Whether `probed()` is of an earlier pixel or earlier inputs, and should be greyed.
    [[nodiscard]] bool stale() const { return probeWanted_ || prober_.busy(); }

    /// The `@orbit` uniform, or else the `@view`; null if the shader has neither.
    [[nodiscard]] const Uniform* camera() const;
    [[nodiscard]] glm::dvec3 view() const;
    [[nodiscard]] bool uses(HostInput input) const;
    [[nodiscard]] bool usesMouse() const {
        return uses(HostInput::Mouse) || uses(HostInput::ShadertoyMouse);
    }
    /// Whether running the clock can change the picture.
    [[nodiscard]] bool hasClock() const;
    [[nodiscard]] std::optional<glm::ivec2> fixedSize() const;
    /// How many device pixels a shader pixel has come to span, because the shader is slow.
    [[nodiscard]] int coarseness() const { return coarseness_; }
    /// What a sampler reads, by its annotation or the reader's choice.
    [[nodiscard]] TextureChoice textureOf(const Uniform& sampler) const;
    [[nodiscard]] std::vector<std::string> missingImages() const;
    /// One for each attribute that does not suit the shader.
    [[nodiscard]] std::vector<SettingProblem> attributeProblems() const;

private:
    [[nodiscard]] FigureState startingState() const;
    [[nodiscard]] Inputs inputsFromState() const;
    void adopt(std::shared_ptr<const Shader> shader);
    void refresh();
    void refreshListing();
    void tick(double seconds);
    void requestPicture();
    void keepUp(bool animating);

    Bundle bundle_;
    Checked checked_;
    std::shared_ptr<const Shader> shader_;
    std::optional<Outline> outline_;
    std::optional<Evaluator> evaluator_;
    Inputs defaults_;
    std::map<std::string, std::shared_ptr<const Mipmaps>> builtinImages_;

    Calendar calendar_;
    Settings attributes_;
    FigureState state_;
    FigureState refreshed_;  // The state that the members below follow from.
    StageSize stage_;

    Viewport viewport_;
    Inputs inputs_;
    Listing listing_;
    std::vector<Control> controls_;
    Revisions revisions_;

    Prober prober_;
    std::optional<Trace> standIn_;
    std::optional<Occurrences> occurrences_;
    Pixel requestedPixel_;
    bool probeWanted_ = false;

    Painter painter_;
    bool hasScreen_;
    bool pictureWanted_ = false;
    double pendingSeconds_ = 0;
    int coarseness_ = 1;
    int slowFrames_ = 0;
    int refinements_ = 0;
    bool fullResolution_ = false;
};

}  // namespace fragscope
