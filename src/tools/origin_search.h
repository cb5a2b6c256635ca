#pragma once

#include <memory>
#include <optional>
#include <string>

#include "inspect/non_finite.h"
#include "tools/past.h"

namespace fragscope {
inline namespace deferred {

/// Where a NaN or an infinity was first made.
struct Origin {
    enum class Kind : std::uint8_t {
        Operation,
        TooLarge,  // For a picture of halves. The event is the write of that number.
        /// The trail ends at this read: the texel is a file's, or is from before the last edit.
        Inherited,
        /// The buffer holds one here that no run of the pixel gives. It has no event.
        Unexplained,
    };

    Kind kind = Kind::Operation;
    Place place;
    const Outline* outline = nullptr;  // It lasts as long as the search.
    std::shared_ptr<const Probed> run;
    EventId event = kNoEvent;
    bool isNan = false;

    /// For an Unexplained one, where the pass's entry point is.
    [[nodiscard]] Line line() const;
    /// What happened there, as a clause: "0 divided by 0".
    [[nodiscard]] std::string cause() const;
};

/// Follows a value that is not finite back through a run, from there to the run that wrote the
/// texel which brought it in, and so on through the frames.
class OriginSearch {
public:
    /// `start` is such a cell of `run`. With no `past`, the search stays in that frame; one that is
    /// given must outlive it.
    OriginSearch(const Outline& outline, Evaluator& evaluator, std::shared_ptr<const Probed> run,
                 Cell start, const Past* past);

    /// Returns whether there is an `origin`.
    bool advance(Deadline deadline);
    [[nodiscard]] const Origin& origin() const { return origin_; }
    /// The frame that it has gone back to.
    [[nodiscard]] int frame() const { return (next_ ? *next_ : origin_.place).frame; }

private:
    /// Sets `next_` if the trail leads out of the run.
    void followFrom(const Dataflow& dataflow, Cell cell);
    void followTexel(const Trace::Read& read, WeightedTexel texel, std::uint32_t channel);
    void crossToNeighbour(const Dataflow& dataflow, Cell derivative);
    /// If `read` is of a varying, goes on in the run of a corner that gave it such a value.
    void crossToCorner(const Dataflow& dataflow, Cell read);
    /// In the run at `next_`.
    [[nodiscard]] std::optional<Cell> writeOfTexel(const Dataflow& dataflow) const;
    /// Looks at the run that wrote the texel. Returns false while it waits for the GPU.
    bool enterWriter();

    Evaluator* evaluator_;
    const Past* past_ = nullptr;
    int firstFrame_ = 0;
    std::optional<PlaceProber> prober_;
    Origin origin_;
    std::optional<Place> next_;
    // These three are of the texel at `next_`.
    OutputIndex output_ = 0;
    std::uint32_t channel_ = 0;
    bool isHalf_ = false;
};

}  // namespace deferred
}  // namespace fragscope
