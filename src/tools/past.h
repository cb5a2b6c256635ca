#pragma once

// How a tool sees other passes, earlier frames and other draws than the one on show.

#include <memory>
#include <optional>
#include <string>

#include "capture/writers.h"
#include "inspect/channels.h"
#include "inspect/outline.h"
#include "tools/place.h"
#include "tools/prober.h"

namespace fragscope {
inline namespace deferred {

/// A pass in one frame. It lasts as long as the PastReader that gave it.
struct PassMoment {
    const Outline& outline;
    Evaluator& evaluator;
    Inputs inputs;
    std::shared_ptr<const TextureImage> drawn;  // What the pass made of them, if it is a buffer.
};

/// What a run wrote.
struct RunOutput {
    Place place;
    OutputIndex output = 0;
};

class PastReader {
public:
    virtual ~PastReader() = default;
    /// Runs the frames up to the place's again. None until that is done.
    [[nodiscard]] virtual std::optional<PassMoment> reach(const Place& place,
                                                          Deadline deadline) = 0;
    /// The GPU's own run of a pixel of that pass. Call it until it gives an answer, which is null
    /// if the run cannot be had whole.
    [[nodiscard]] virtual std::optional<std::shared_ptr<const Probed>> askGpu(
        const Place& place, const Probed& cpus) = 0;
};

class Past {
public:
    virtual ~Past() = default;
    /// These three are as in History.
    [[nodiscard]] virtual int firstFrame() const = 0;
    [[nodiscard]] virtual std::uint32_t revision() const = 0;
    [[nodiscard]] virtual int firstChangeSince(std::uint32_t revision) const = 0;
    /// It may outlive this.
    [[nodiscard]] virtual std::unique_ptr<PastReader> open() const = 0;
    /// The run that wrote a texel which `reader` read: for a texel of a halving, the one at its
    /// middle. None if nothing drew that texture. Its frame is -1 for the zeros that a buffer
    /// starts with.
    [[nodiscard]] virtual std::optional<RunOutput> writerOf(const Place& reader,
                                                            const Inputs& inputs,
                                                            std::uint32_t texture,
                                                            const WeightedTexel& texel) const = 0;
    /// Null unless it is a page's frame.
    [[nodiscard]] virtual const Capture* capture() const { return nullptr; }
    /// Of one of that capture's draws. It costs less than reaching it.
    [[nodiscard]] virtual bool mayDiscard(int /*draw*/) const { return true; }
};

[[nodiscard]] Place placeOf(const Outline& outline, const Probed& run);
[[nodiscard]] RunOutput outputOf(const DrawnPixel& writer, int frame);
/// "Buffer A", or "Draw 12".
[[nodiscard]] std::string passOf(const Place& place);
/// "Buffer A, frame 11, pixel 3, 4", or "draw 12, pixel 3, 4".
[[nodiscard]] std::string describePlace(const Place& place);

/// Gets the CPU's run of one place after another.
class PlaceProber {
public:
    explicit PlaceProber(const Past& past) : reader_(past.open()) {}

    /// Returns whether `run` is now of that place.
    bool advanceTo(const Place& place, Deadline deadline);
    [[nodiscard]] const PassMoment& moment() const { return *moment_; }
    [[nodiscard]] const std::shared_ptr<const Probed>& run() const { return prober_.shared(); }
    [[nodiscard]] PastReader& reader() { return *reader_; }

private:
    std::unique_ptr<PastReader> reader_;
    std::optional<Place> place_;
    std::optional<PassMoment> moment_;
    Prober prober_;
};

}  // namespace deferred
}  // namespace fragscope
