#pragma once

#include "figure/compilation.h"
#include "figure/state.h"
#include "inspect/line_values.h"

namespace fragscope {
inline namespace deferred {

/// A watch's own copy of the shader. The figure's never holds a watch, so none can change its run.
class CompiledWatch {
public:
    CompiledWatch(const Outline& outline, const WatchSpec& watch);

    /// Null if it has a flaw.
    [[nodiscard]] const std::shared_ptr<const GoodShader>& shader() const { return shader_; }
    [[nodiscard]] SiteId site() const { return site_; }
    [[nodiscard]] const std::string& flaw() const { return flaw_; }

    /// The copy's own for those of `outline`, which it was made from.
    [[nodiscard]] std::vector<Pin> pinsFor(const Outline& outline,
                                           const std::vector<Pin>& pins) const;
    /// `shown` is of a run of the copy.
    [[nodiscard]] ShownValue valueIn(const Occurrences& shown, const Inputs& inputs) const;

private:
    std::shared_ptr<const GoodShader> shader_;
    SiteId site_ = kNoSite;
    std::string flaw_;
};

/// The pass on show, or its other stage if only that has code where the watch is.
[[nodiscard]] const GoodPass& watchedPass(const GoodPasses& passes, const std::string& shown,
                                          const WatchSpec& watch);

/// Where the watches were in earlier texts, each known by its hash.
using WatchHistory = std::vector<std::pair<std::size_t, std::vector<WatchSpec>>>;

/// Moves each to where an edit has put its line, or to where it was if the edit was an Undo.
void moveWatches(const Shader& before, const Shader& after, std::vector<WatchSpec>& watches,
                 WatchHistory& history);

}  // namespace deferred
}  // namespace fragscope
