#pragma once

#include <cstdint>
#include <vector>

#include "figure/listing.h"
#include "tools/tool.h"

namespace fragscope {

/// Folds an engine's shader down to what ran. It goes by the pixel that was last pinned, so that
/// the code holds still under a moving pointer.
class RunFolding {
public:
    /// Returns whether the listing must be made again.
    [[gnu::abi_tag("deferred")]] bool follow(const Situation& now, bool isPinned);
    [[nodiscard]] std::uint32_t revision() const { return revision_; }
    [[gnu::abi_tag("deferred")]] void apply(const Outline& outline, const ListingOptions& options,
                                            Listing& listing) const;

private:
    const Outline* outline_ = nullptr;  // Only to compare with.
    std::uint32_t shaderRevision_ = 0;
    std::uint32_t runRevision_ = 0;
    int draw_ = 0;
    std::vector<bool> ran_;  // By site. Empty if no run covered the pixel.
    std::uint32_t revision_ = 0;
};

}  // namespace fragscope
