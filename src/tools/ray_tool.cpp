// A ray marcher's loop, as steps along its ray.

#include "tools/panel_parts.h"

namespace fragscope {
namespace {

bool floatInLoop(const Outline& outline, SiteId site, std::uint32_t scalar) {
    return anyFloat(outline, site, scalar) && outline.flow().loopAround(site) != kNoSite;
}

bool storeOfTravel(const Outline& outline, SiteId site) {
    return site != kNoSite && isFloatOrPoint(outline.site(site).type) &&
           outline.site(site).variable;
}

}  // namespace

inline namespace deferred {
namespace {

class RayTool final : public Tool {
public:
    explicit RayTool(const ToolChoice& choice) : roles_(choice) {}

    void forgetRun() override { march_.reset(); }

    bool examineRun(const Situation& now, Deadline /*deadline*/) override {
        listChoices(now, roles_.subject && roles_.partner ? nullptr : guessDistance(now));
        if (roles_.subject && roles_.partner) {
            march_ = marchOf(*now.occurrences, {*roles_.subject, roles_.scalar.value_or(0),
                                                now.outline.site(*roles_.partner).variable});
        }
        return true;
    }

    [[nodiscard]] ToolView view(const Situation& now, const Findings& findings) const override {
        ToolView view{"Steps along the ray"};
        if (roles_.subject || !distances_.empty())
            addSitePicker(now, roles_, &ToolChoice::subject, "Distance", distances_, view);
        if (roles_.subject) {
            addComponentPicker(now.outline, roles_, false, view);
            addSitePicker(now, roles_, &ToolChoice::partner, "Travel", travels_, view);
        }
        if (march_) {
            view.march = &*march_;
            view.text = march_->message + (march_->partial ? kPartialRunNote : "");
        } else if (view.pickers.empty() || (roles_.subject && roles_.partner)) {
            if (!findings.pending) view.text = "No marching loop ran at this pixel.";
        } else {
            view.text =
                "Choose the scene's distance, and how far the ray has come or where it has got to.";
        }
        return view;
    }

private:
    /// Returns the travel that goes with the guess, if there is one.
    const Variable* guessDistance(const Situation& now) {
        const Variable* travel = nullptr;
        // The camera's ray is marched before any shadow's.
        FrameId earliest = UINT32_MAX;
        for (const RayRoles& guess : guessRays(now.outline)) {
            const FrameId frame =
                now.occurrences->lastIterationOf(now.outline.flow().loopAround(guess.distance));
            if (frame == 0 || frame >= earliest ||
                now.asked.subject.value_or(guess.distance) != guess.distance)
                continue;
            earliest = frame;
            roles_.subject = guess.distance;
            roles_.scalar = guess.scalar;
            travel = guess.travel;
        }
        return travel;
    }

    void listChoices(const Situation& now, const Variable* guessedTravel) {
        const Outline& outline = now.outline;
        const ControlFlow& flow = outline.flow();
        distances_.clear();
        travels_.clear();
        for (const Outline::Entry& entry : outline.entries()) {
            if (entry.site == kNoSite || !entry.variable ||
                now.occurrences->trace().runsBySite[entry.site] == 0)
                continue;
            if (canBeSubject(*roles_.tool, outline, entry.site)) distances_.push_back(entry.site);
            if (!roles_.subject || entry.site == roles_.subject ||
                flow.loopAround(entry.site) != flow.loopAround(*roles_.subject) ||
                !storeOfTravel(outline, entry.site))
                continue;
            travels_.push_back(entry.site);
            if (entry.variable == guessedTravel) roles_.partner = entry.site;
        }
    }

    ToolChoice roles_;
    std::vector<SiteId> distances_;
    std::vector<SiteId> travels_;
    std::optional<RayMarch> march_;
};

}  // namespace
}  // namespace deferred

extern const ToolKind kRayTool{
    .name = "ray",
    .label = "Ray",
    .rank = 70,
    .inTabs = {"Ray", "Draw a ray marcher’s loop as steps along its ray"},
    .needsFragments = true,
    .pair = "a distance and a travel",
    .takesSubject = floatInLoop,
    .takesPartner = storeOfTravel,
    .open = makeTool<RayTool>,
};

}  // namespace fragscope
