#pragma once

#include <array>
#include <optional>
#include <vector>

#include "inspect/field_check.h"
#include "tools/tool.h"

namespace fragscope {

// Each offers a way to the other.
extern const ToolKind kDistanceTool;
extern const ToolKind kSlopeTool;

/// For `ToolKind::takesPartner`: a `vec2`, a `vec3`, or the pixel's own position.
[[nodiscard]] bool anyPosition(const Outline& outline, SiteId site);

inline namespace deferred {

/// Whether the subject is a distance at the probed pixel. It is all of the Distance tool, and the
/// Slope tool adds a map to it.
class FieldQuestion final : public Tool {
public:
    explicit FieldQuestion(const ToolChoice& choice) : roles_(choice) {}

    void forgetRun() override;
    bool examineRun(const Situation& now, Deadline deadline) override;
    [[nodiscard]] ToolView view(const Situation& now, const Findings& findings) const override;
    void mark(const Situation& now, const MarkedCode& code, LineMarks& marks) const override;

    /// None until it has been chosen or guessed.
    [[nodiscard]] std::optional<SiteId> position() const { return roles_.partner; }

private:
    ToolChoice roles_;
    std::vector<SiteId> positions_;
    std::optional<std::array<Prober, 4>> neighbours_;
    std::optional<FieldCheck> field_;
};

}  // namespace deferred

}  // namespace fragscope
