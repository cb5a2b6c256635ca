#pragma once

#include <memory>
#include <optional>

#include "tools/tool.h"
#include "tools/tracker.h"

namespace fragscope {

/// Keeps the tool that a Situation asks for, and unasked, looks for hazards. What it has found is
/// never of another run than the Situation's.
class Inspector {
public:
    /// Call it after every change. It is quick: it drops what no longer holds.
    void follow(const Situation& now);
    /// The next `follow` opens the tool afresh.
    void dropTool() { tool_.reset(); }
    /// Looks into the probed run.
    void examine(const Situation& now, Deadline deadline);
    /// Runs the other pixels that the tool needs.
    void survey(const Situation& now, Deadline deadline);
    [[nodiscard]] bool busy() const { return findings_.pending || (tool_ && tool_->progress()); }

    [[nodiscard]] const Findings& findings() const { return findings_; }
    /// What to list beside the code: the Situation's, unless the tool has picked others.
    [[nodiscard]] const Occurrences* listed(const Occurrences* usual) const {
        return tool_ && tool_->occurrences() ? tool_->occurrences() : usual;
    }
    /// Goes up whenever the tool's do change.
    [[nodiscard]] std::uint32_t listedRevision() const { return listed_.revision(); }
    /// None unless a tool is open.
    [[nodiscard]] std::optional<ToolView> view(const Situation& now) const;
    /// For the listing. It is quick.
    [[nodiscard]] LineMarks marks(const Situation& now) const;
    /// For an open call: only what happened inside that one call. It takes a pass over the trace.
    [[nodiscard]] LineMarks marks(const Situation& now, const OpenCall& call) const;
    [[nodiscard]] const Overlay* overlay() const {
        return tool_ ? tool_->overlay().get() : nullptr;
    }
    /// Goes up with each new overlay.
    [[nodiscard]] std::uint32_t overlayRevision() const { return overlay_.revision(); }

private:
    void followTool(const Situation& now);

    Tracker<std::uint32_t, std::uint32_t, ToolChoice, std::uint32_t> question_;
    std::uint32_t openings_ = 0;
    std::unique_ptr<Tool> tool_;
    Tracker<std::array<std::uint32_t, 4>> run_;
    Tracker<std::uint32_t> listed_;
    Deadline rest_;
    bool begun_ = false;
    Findings findings_;
    Tracker<std::shared_ptr<const Overlay>> overlay_;
};

}  // namespace fragscope
