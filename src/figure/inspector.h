#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "figure/figure.h"
#include "figure/gpu_check.h"
#include "figure/survey.h"
#include "inspect/field_check.h"
#include "inspect/hazards.h"
#include "inspect/ray_march.h"
#include "inspect/why.h"

namespace fragscope {

/// What is known about the probed pixel. It is never of another pixel than the Figure's values.
struct Findings {
    std::vector<HazardNote> hazards;
    std::optional<Why> why;
    std::optional<FieldCheck> field;
    std::optional<RayMarch> march;
    bool pending = false;  // They are still being worked out.
};

/// Answers the question in a Figure's `state().tool`, and unasked, looks for hazards and checks
/// with the GPU. It works after the Figure, and so never delays its values. figure/tool_view.h has
/// what to show.
class Inspector {
public:
    explicit Inspector(Figure& figure) : figure_(figure) {}

    /// Call it after `Figure::update`. Returns whether there is more to do.
    bool update(Deadline deadline);
    /// The quick part, for after any command: it drops what no longer holds.
    void follow(Deadline deadline);
    /// Call it before the Gpu goes.
    void forgetGpu() { gpu_.cancel(); }

    /// Opens a tool, or with Tool::None closes it and cancels its work.
    void open(const ToolChoice& choice);

    [[nodiscard]] const Figure& figure() const { return figure_; }
    /// Whether it has seen the Figure's shader. If not, what follows names the sites of an old one.
    [[nodiscard]] bool current() const { return shader_ && shader_ == figure_.shader(); }
    /// The state's tool with its guesses filled in.
    [[nodiscard]] const ToolChoice& roles() const { return roles_; }
    /// What the reader may choose for `roles().partner`, and for Ray, `roles().subject`.
    [[nodiscard]] const std::vector<SiteId>& partners() const { return partners_; }
    [[nodiscard]] const std::vector<SiteId>& subjects() const { return subjects_; }
    [[nodiscard]] const Findings& findings() const { return findings_; }
    [[nodiscard]] const Survey& survey() const { return survey_; }
    [[nodiscard]] const GpuCheck& gpu() const { return gpu_; }
    /// Null while a site's picture is shown, unless the tool only tints it.
    [[nodiscard]] const Image* overlay() const;
    /// Goes up with each result of the survey.
    [[nodiscard]] std::uint32_t surveyRevision() const { return surveyRevision_; }

private:
    void notice();
    void findAtPixel();
    void checkFieldWhenProbed(Deadline deadline);
    void chooseRay(const Occurrences& occurrences);
    void requestSurvey();
    void followGpu();

    Figure& figure_;
    std::shared_ptr<const Shader> shader_;
    ToolChoice asked_;
    ToolChoice roles_;
    std::vector<SiteId> partners_;
    std::vector<SiteId> subjects_;
    std::uint32_t valuesSeen_ = 0;
    double changedAt_ = 0;

    Findings findings_;
    std::array<Prober, 4> neighbours_;
    bool awaitingNeighbours_ = false;
    Survey survey_;
    std::uint32_t surveyRevision_ = 0;
    GpuCheck gpu_;
};

}  // namespace fragscope
