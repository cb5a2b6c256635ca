#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "draw/pass_feed.h"
#include "figure/good_passes.h"
#include "figure/state.h"

namespace fragscope {

struct FeedOptions {
    bool withTexels = false;
    /// The images whose files the caller has. A sampler that reads one as it is gets no texels.
    std::vector<std::string> files{};
};

inline namespace deferred {

/// `inputs` has each pass's, with the state's uniforms.
[[nodiscard]] std::vector<PassFeed> feedsOf(const GoodPasses& passes, const FigureState& state,
                                            std::span<const Inputs> inputs,
                                            const FeedOptions& options);

}  // namespace deferred
}  // namespace fragscope
