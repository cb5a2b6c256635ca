#pragma once

#include <memory>
#include <vector>

#include "eval/compiled.h"
#include "eval/evaluator.h"

namespace fragscope::eval {

/// How a pixel's run ended.
struct Outcome {
    std::array<float, 4> color{};
    std::uint8_t flags = 0;
};

/// The variant that a run on these inputs is compared with, to find a hazard of this kind.
[[nodiscard]] Variant trialVariant(HazardKind kind, Watch watch, const Inputs& inputs);

/// Makes one kind of trial of some pixels. Where it changes the colour, it is made again on fewer
/// and fewer of the sites, until the one at fault is left.
class BlameSearch {
public:
    struct Blame {
        Pixel pixel;
        SiteId site = kNoSite;
        Outcome usual;  // In `highp`, or with the jump.
        Outcome tried;
    };

    /// `drawn` has the colours that `inputs` give. `rect` is within it.
    BlameSearch(std::shared_ptr<Compiled> compiled, Inputs inputs, HazardKind kind,
                const Raster& drawn, Rect rect);

    /// Does one slice of one run. Returns whether the search is over.
    bool advance(std::int64_t fuel);
    [[nodiscard]] const std::vector<Blame>& blames() const { return blames_; }
    /// A pixel that ran out of operations in a trial. Those after it were not looked at.
    [[nodiscard]] std::optional<Pixel> stoppedAt() const { return stoppedAt_; }

private:
    /// A statement or a derivative. A trial up to it takes in the sites below `end`.
    struct Suspect {
        SiteId site = kNoSite;
        SiteId end = 0;
    };

    /// Pixels whose fault lies among the suspects from `low` up to `high`. With none, they are yet
    /// to be tried at all.
    struct Group {
        std::size_t low = 0;
        std::size_t high = 0;
        std::vector<Blame> pixels{};
    };

    void listSuspects();
    void start(const Group& group);
    void split(const Group& group, const Raster& ran);
    [[nodiscard]] bool differ(const Outcome& a, const Outcome& b) const;

    std::shared_ptr<Compiled> compiled_;
    Inputs inputs_;
    HazardKind kind_;
    std::vector<Suspect> suspects_;
    std::vector<Group> groups_;
    std::unique_ptr<FrameJob> job_;  // For the last group.
    std::vector<Blame> blames_;
    std::optional<Pixel> stoppedAt_;
};

}  // namespace fragscope::eval
