// The probed pixel's colour, or any value of it, over the frames up to this one.

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "draw/texel_storage.h"
#include "inspect/format.h"
#include "tools/panel_parts.h"
#include "tools/past.h"
#include "tools/survey.h"
#include "tools/tracker.h"

namespace fragscope {
inline namespace deferred {
namespace {

constexpr int kFramesPlotted = 120;

/// For a shader with no buffers, in which only the clock tells one frame from another.
Inputs inputsAtFrame(const Shader& shader, Inputs inputs, int frame) {
    for (const Uniform& uniform : shader.uniforms) {
        if (uniform.host != HostInput::Time && sourceOf(uniform.host) != HostInput::Frame) continue;
        const int count = uniform.host == HostInput::FrameCount ? frame + 1 : frame;
        inputs.uniforms[uniform.offset] = wordFromNumber(
            uniform.type.base, uniform.host == HostInput::Time ? frame / kFramesPerSecond : count);
    }
    return inputs;
}

class FramesTool final : public Tool {
public:
    void follow(const Situation& now) override {
        selector_ = now.asked.subject ? std::optional(selectorOfSubject(now)) : std::nullopt;
        const Inputs still = now.past ? Inputs{now.inputs.width, now.inputs.height}
                                      : inputsAtFrame(now.outline.shader(), now.inputs, 0);
        int changed = now.past ? now.past->firstChangeSince(pastRevision_) : INT32_MAX;
        if (question_.changed(now.place.pixel, now.place.face, selector_, still,
                              now.past ? now.settingsRevision : 0)) {
            changed = -1;
        }
        if (changed < 0) reader_.reset();
        if (now.past) pastRevision_ = now.past->revision();
        last_ = now.place.frame;
        first_ = std::max(last_ - kFramesPlotted + 1, now.past ? now.past->firstFrame() : 0);
        if (changed <= working_) job_.reset();
        std::erase_if(points_, [&](const auto& point) {
            return point.first >= changed || point.first < first_ || point.first > last_;
        });
        plot(now);
    }

    void survey(const Situation& now, Deadline deadline) override {
        for (int frame = first_; frame <= last_; ++frame) {
            if (points_.contains(frame)) continue;
            if (!workOn(now, frame, deadline) || deadline.passed()) break;
        }
    }

    [[nodiscard]] std::optional<float> progress() const override {
        const int count = last_ - first_ + 1;
        if (std::ssize(points_) >= count) return {};
        return static_cast<float>(points_.size()) / static_cast<float>(count);
    }

    [[nodiscard]] ToolView view(const Situation& now, const Findings& /*findings*/) const override {
        ToolView view{(now.asked.subject ? subjectName(now.outline, now.asked) : "This pixel") +
                      " over frames " + std::to_string(first_) + " to " + std::to_string(last_)};
        addComponentPicker(now.outline, now.asked, true, view);
        view.plot = &plot_;
        view.plotFrames = {first_, last_};
        if (!progress()) addLandmarks(now, view);
        return view;
    }

private:
    struct Point {
        std::array<float, 4> numbers{};
        bool ran = true;
    };

    /// Returns whether that frame has its point.
    bool workOn(const Situation& now, int frame, Deadline deadline) {
        const Pixel pixel = now.place.pixel;
        if (!job_ || working_ != frame) {
            job_.reset();
            Inputs inputs;
            if (now.past) {
                if (!reader_) reader_ = now.past->open();
                const auto moment = reader_->reach(
                    {now.place.pass, frame, now.place.face, {}, now.place.corner}, deadline);
                if (!moment) return false;
                if (moment->drawn && !moment->drawn->levels.empty() && !selector_) {
                    points_[frame] = {texelOf(*moment->drawn, 0, pixel.x, pixel.y, now.place.face)};
                    return true;
                }
                inputs = moment->inputs;
            } else {
                inputs = inputsAtFrame(now.outline.shader(), now.inputs, frame);
            }
            job_ = now.evaluator.startFrame(inputs, {Rect{pixel.x, pixel.y, 1, 1}, selector_});
            working_ = frame;
        }
        if (!advanceUntil(*job_, deadline)) return false;
        const Raster& raster = job_->raster();
        points_[frame] = {raster.values[0], selector_ ? (raster.flags[0] & kReached) != 0
                                                      : raster.flags[0] == kCovered};
        job_.reset();
        return true;
    }

    /// A Selector starts at the chosen scalar, and the colour does not.
    [[nodiscard]] std::array<float, 4> curvesAt(const Situation& now, const Point& point) const {
        if (!point.ran) return {NAN, NAN, NAN, NAN};
        if (selector_ || !now.asked.scalar) return point.numbers;
        return {point.numbers.at(*now.asked.scalar % 4)};
    }

    void plot(const Situation& now) {
        const int channels = now.asked.scalar ? 1 : now.outline.ignoresAlpha() ? 3 : 4;
        plot_.components =
            selector_ ? static_cast<int>(std::min(scalarsAskedOf(now.outline, now.asked), 4U))
                      : channels;
        plot_.points.assign(std::max(last_ - first_ + 1, 0), {NAN, NAN, NAN, NAN});
        for (const auto& [frame, point] : points_)
            plot_.points[frame - first_] = curvesAt(now, point);
    }

    /// With gaps for the curves that never move. An alpha of 1 would be highest in every frame.
    [[nodiscard]] Plot movingCurves() const {
        Plot moving = plot_;
        for (int curve = 0; curve < plot_.components; ++curve) {
            Plot alone;
            for (const auto& point : plot_.points) alone.points.push_back({point.at(curve)});
            if (const auto [low, high] = alone.range(); low < high) continue;
            for (auto& point : moving.points) point.at(curve) = NAN;
        }
        return moving;
    }

    void addLandmarks(const Situation& now, ToolView& view) const {
        // `labelOf` gets the name of the first curve of which it holds, if there are several.
        const auto offerFirst = [&](const Plot& plot, auto holds, auto labelOf) {
            for (const auto& [frame, point] : points_) {
                const auto curves =
                    std::span(plot.points.at(frame - first_)).first(plot.components);
                const auto curve = std::ranges::find_if(curves, holds);
                if (!point.ran || curve == curves.end()) continue;
                const char letter =
                    componentLettersOf(now.outline, now.asked)[curve - curves.begin()];
                const std::string label =
                    labelOf(curves.size() > 1 ? std::string{' ', letter} : "");
                ToolOption& item = view.items.emplace_back(
                    ToolOption{label + " in frame " + std::to_string(frame), now.asked});
                (item.place = now.place)->frame = frame;
                return;
            }
        };
        offerFirst(
            plot_, [](float each) { return !std::isfinite(each); },
            [](const std::string&) { return "First NaN or infinity"; });
        const Plot moving = movingCurves();
        const auto offerExtreme = [&](const std::string& word, auto value) {
            offerFirst(
                moving, [value](float each) { return each == value; },
                [&](const std::string& curve) {
                    return word + curve + ", " + formatBrief(value) + ",";
                });
        };
        const auto [low, high] = moving.range();
        if (!(low < high)) return;
        offerExtreme("Highest", high);
        offerExtreme("Lowest", low);
    }

    Tracker<Pixel, int, std::optional<Selector>, Inputs, std::uint32_t> question_;
    std::optional<Selector> selector_;
    std::uint32_t pastRevision_ = 0;
    int first_ = 0;
    int last_ = 0;
    std::map<int, Point> points_;
    Plot plot_;

    std::unique_ptr<PastReader> reader_;
    std::unique_ptr<FrameJob> job_;
    int working_ = 0;
};

}  // namespace
}  // namespace deferred

extern const ToolKind kFramesTool{
    .name = "frames",
    .label = "Frames",
    .rank = 42,
    .inBar = {"Over frames", "Plot this pixel over the last 120 frames"},
    .forValue = {"Over frames", "Plot it over the last 120 frames"},
    .offeredWhen = OfferedWhen::Simulating,
    .needsClock = true,
    .takesSubject = anyValue,
    .open = makeTool<FramesTool>,
};

}  // namespace fragscope
