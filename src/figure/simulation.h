#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "figure/good_passes.h"
#include "figure/image_store.h"
#include "figure/state.h"
#include "timeline/playhead.h"
#include "timeline/recording.h"
#include "tools/past.h"

namespace fragscope {

/// Whether a frame depends on those before it: through a buffer, or a key's toggle.
[[nodiscard]] bool needsSimulation(const GoodPasses& passes, const FigureState& state);

inline namespace deferred {

/// A shader's frames, run as a FigureState asks: it records the state's input, keeps the buffers
/// through edits, and gets to the state's frame. A figure and the command line each have one.
class Simulation final : public Past {
public:
    /// Why frames that had been run were run again.
    enum class Rerun : std::uint8_t { None, Resized, GpuChanged, GpuChangedAfterEdit };

    /// With the passes and what `stillInputsFor` gives for each.
    struct Cast {
        std::shared_ptr<const GoodPasses> passes;
        std::vector<Inputs> inputs;
        UniformValues uniforms{};  // Those that no buffer reads, which are not recorded.

        /// Image's.
        [[nodiscard]] std::array<int, 2> size() const {
            return {inputs.back().width, inputs.back().height};
        }
    };

    /// The `input` setting as it was before new input in this frame took the place of what
    /// followed.
    struct Replaced {
        int frame = 0;
        std::shared_ptr<const std::string> input;
    };

    explicit Simulation(Machines machines) : machines_(machines) {}

    /// Call it before the old Gpu goes, and then `follow`.
    void setGpu(Gpu* gpu);

    /// Starts afresh if the state has a new `input`, whose uniforms then become the state's. Gives
    /// the frame's size: the one that the buffers have had since frame 0, unless the state has just
    /// stopped fixing it; or else `wanted`, made smaller if they would take too much.
    [[nodiscard]] glm::ivec2 frameFor(const GoodPasses& passes, FigureState& state,
                                      glm::ivec2 wanted);
    /// Call it after every change, and after `frameFor`. It starts no work.
    void follow(Cast cast, const FigureState& state);
    /// Fits a state that a command has made to the frames: its time goes to a frame that can be
    /// run, and in another frame its uniforms become those that were recorded there.
    void settle(const FigureState& before, FigureState& next) const;

    /// Returns whether `inputsOf` now gives something else.
    bool advance(Deadline deadline);
    /// Whether the state's frame has been run.
    [[nodiscard]] bool arrived() const { return playhead_ && playhead_->isAt(target_); }
    /// Whether `advance` has more to do, even so.
    [[nodiscard]] bool busy() const { return auditing_ || (playhead_ && !arrived()); }
    /// The last frame that it arrived at, which stays on show meanwhile.
    [[nodiscard]] std::optional<int> shownFrame() const;
    /// For that frame, with the buffers that a pass reads. `still` are the shader's, which may be
    /// any version of that pass.
    [[nodiscard]] Inputs inputsOf(std::size_t pass, const Shader& shader, Inputs still,
                                  int face) const;

    /// On the way to the state's frame: the one being run, and the share of the way that is done.
    [[nodiscard]] int runningFrame() const;
    [[nodiscard]] float progress() const;
    /// Whether that way is longer than one frame.
    [[nodiscard]] bool seeking() const {
        return playhead_ && !arrived() && runningFrame() < target_;
    }
    /// The latest frame that has been shown since the input last changed.
    [[nodiscard]] int furthestFrame() const { return std::max(furthest_, target_); }
    /// Whether nothing would be lost by starting again at another size.
    [[nodiscard]] bool isYoung() const;

    /// Null if there is a `refusal`.
    [[nodiscard]] const History* history() const { return history_.get(); }
    /// Why no frame can be run, as one lower-case sentence. Usually empty.
    [[nodiscard]] const std::string& refusal() const { return refusal_; }
    /// What could not be read of the state's `input`.
    [[nodiscard]] const std::optional<std::string>& inputFault() const { return inputFault_; }
    [[nodiscard]] Rerun rerun() const { return rerun_; }
    /// As `Recording::edited` of that `input`.
    [[nodiscard]] int editedWhenStored() const { return recording_.edited; }
    /// Whether new input in this frame would take the place of some that was recorded.
    [[nodiscard]] bool hasInputAfter(int frame) const {
        // The next frame may only end a tap.
        return history_ && history_->record().lastChange() > frame + 1;
    }
    /// The latest that has not been brought back, or null.
    [[nodiscard]] const Replaced* replaced() const {
        return replaced_.empty() ? nullptr : &replaced_.back();
    }
    /// For the `input` setting.
    [[nodiscard]] std::string recordingText(bool notesEdit = true) const;

    [[nodiscard]] int firstFrame() const override { return history_ ? history_->firstFrame() : 0; }
    [[nodiscard]] std::uint32_t revision() const override;
    [[nodiscard]] int firstChangeSince(std::uint32_t revision) const override;
    [[nodiscard]] std::unique_ptr<PastReader> open() const override;
    [[nodiscard]] std::optional<RunOutput> writerOf(const Place& reader, const Inputs& inputs,
                                                    std::uint32_t texture,
                                                    const WeightedTexel& texel) const override;

private:
    struct Shown {
        int frame = 0;
        Buffers before;
        Buffers after;
    };

    [[nodiscard]] Recording recording(bool notesEdit) const;
    void dropHistory();
    void takeSize(const FigureState& state);
    void takePlan(Plan plan, const FigureState& state);
    void takeInput(const FigureState& state);

    Machines machines_;
    std::shared_ptr<const Cast> cast_;
    std::optional<std::shared_ptr<const std::string>> input_;
    Recording recording_;  // Its record is the History's while there is one, and its size is held.
    std::optional<std::string> inputFault_;
    std::vector<Replaced> replaced_;
    bool cameWithSize_ = false;
    bool hadFixedSize_ = false;
    std::string refusal_;
    Rerun rerun_ = Rerun::None;

    std::shared_ptr<History> history_;
    std::uint32_t pastRevisions_ = 0;  // Of the Histories before it, together.
    std::optional<Playhead> playhead_;
    FrameInput physical_;  // As the state last had it.
    int target_ = 0;
    int furthest_ = 0;
    bool auditing_ = false;
    std::optional<Shown> shown_;
    std::uint32_t shownRevision_ = 0;
};

}  // namespace deferred
}  // namespace fragscope
