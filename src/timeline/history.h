#pragma once

#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "timeline/checkpoints.h"
#include "timeline/input_record.h"
#include "timeline/pass_job.h"

namespace fragscope {
inline namespace deferred {

/// All that decides what the buffers hold in each frame: a plan, the recorded input, and what an
/// earlier plan left. A Playhead runs the frames, and leaves checkpoints here.
class History {
public:
    /// No frame after this one is run.
    struct Halt {
        int frame = 0;
        std::size_t pass = 0;
        EndlessPixel endless;
    };
    /// Who draws a pass, and if that is not the GPU alone though there is one, why.
    struct Duty {
        Drawer drawer = Drawer::Cpu;
        std::string reason{};
    };

    History(Plan plan, InputRecord record, Machines machines);

    // Changes.

    /// As `InputRecord::set`.
    void setInput(int frame, const FrameInput& input);
    /// As `InputRecord::setUniforms`.
    void setUniforms(int frame, const UniformValues& uniforms);
    /// Takes an edited plan from this frame on. `before` are the buffers before that frame, and are
    /// kept by name. If the edit changes what a pass draws, no earlier frame can be run any more,
    /// unless it is undone in the same frame.
    void revise(Plan plan, int frame, const Buffers& before);
    /// In bytes, for the record and all buffers but those of the frames in use.
    void setBudget(std::size_t bytes) { budget_ = bytes; }

    [[nodiscard]] const Plan& plan() const { return plan_; }
    [[nodiscard]] const InputRecord& record() const { return record_; }
    [[nodiscard]] Gpu* gpu() const { return machines_.gpu; }
    /// The earliest frame that can be run.
    [[nodiscard]] int firstFrame() const { return firstFrame_; }
    [[nodiscard]] const std::optional<Halt>& halt() const { return halt_; }
    [[nodiscard]] const Duty& dutyOf(std::size_t pass) const { return duties_[pass]; }
    /// What it holds now, counted as the budget is.
    [[nodiscard]] std::size_t bytes() const;

    /// Goes up whenever some frames' buffers may have become different.
    [[nodiscard]] std::uint32_t revision() const { return revision_; }
    /// The earliest such frame since then, or INT32_MAX. It is -1 if the buffers before the first
    /// frame changed too.
    [[nodiscard]] int firstChangeSince(std::uint32_t revision) const;

    /// Completes the `inputs` of any pass for a frame, with these buffers to read. `uniforms` are
    /// for those that the record does not hold.
    [[nodiscard]] Inputs inputsAt(const Shader& shader, Inputs inputs, int frame, int face,
                                  const Buffers& buffers, UniformValues uniforms = {}) const;

    // For a Playhead.

    /// The latest frame up to this one whose buffers beforehand are at hand, and those buffers.
    [[nodiscard]] int startFor(int frame) const;
    [[nodiscard]] Buffers buffersBefore(int start);
    void keep(int frame, const Buffers& before);
    [[nodiscard]] PassJob startPass(std::size_t pass, int frame, const Buffers& buffers);
    /// Takes note of how a job ended.
    void finishPass(std::size_t pass, int frame, PassJob& job);
    void leaveToCpu(std::size_t pass, std::string reason);
    /// Whether the GPU has still to say if it finished every pixel. When it says no, all frames
    /// change.
    bool awaitsAudits();

private:
    struct Audit {
        std::size_t pass = 0;
        std::unique_ptr<GpuJob> job;
    };

    /// How things stood before the edits that were made in the first frame.
    struct Unedited {
        Plan plan;
        int firstFrame = 0;
        Buffers inherited;
        Buffers before;
    };

    void assignDuties();
    void noteChange(int frame);
    [[nodiscard]] Buffer blankFor(std::size_t pass);
    [[nodiscard]] std::size_t bytesOfAFrame() const;
    [[nodiscard]] std::shared_ptr<const TextureImage> imageOf(const Keyboard& keys) const;

    Plan plan_;
    InputRecord record_;
    Machines machines_;
    std::optional<GpuBuffers> gpuBuffers_;
    std::vector<Duty> duties_;
    std::list<Audit> audits_;
    std::optional<Halt> halt_;

    int firstFrame_ = 0;
    Buffers inherited_;  // Before that frame, unless it is frame 0.
    std::optional<Unedited> unedited_;
    Checkpoints checkpoints_;
    std::size_t budget_ = 0;

    std::uint32_t revision_ = 0;
    std::map<std::uint32_t, int> changes_;  // By revision. Each frame is later than the one before.
    /// The same keys must give the same object, or Inputs made twice would differ.
    mutable std::map<Keyboard, std::weak_ptr<const TextureImage>> keyboards_;
};

}  // namespace deferred
}  // namespace fragscope
