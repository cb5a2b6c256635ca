#include <algorithm>

#include "figure/view.h"
#include "workbench/pane.h"

namespace fragscope {
namespace {

constexpr double kQuadSeconds = 0.004;

/// The four pixels that a GPU shades together, and from which it takes derivatives.
class QuadPane final : public Pane {
public:
    [[nodiscard]] const char* title() const override { return "Quad"; }

    bool draw(Session& session, Ui& ui) override {
        Figure& figure = session.figure;
        if (!figure.probed() || figure.broken()) return false;
        follow(figure);
        if (job_) {
            if (!advanceUntil(*job_, Deadline::after(kQuadSeconds))) {
                paragraph("Running the quad…");
                return true;
            }
            raster_ = std::move(job_->raster());
            job_.reset();
        }
        paragraph(
            "The 2×2 pixels that are shaded together. Derivatives are differences across them.");
        ui.value(shown_.name, {}, ink::kText);
        if (!ImGui::BeginTable("quad", 2,
                               ImGuiTableFlags_Borders | ImGuiTableFlags_SizingStretchSame)) {
            return false;
        }
        const Rect& rect = raster_.rect;
        for (const int y : {rect.y + 1, rect.y}) {
            for (const int x : {rect.x, rect.x + 1}) drawCell(figure, ui, {x, y});
        }
        ImGui::EndTable();
        return false;
    }

private:
    void follow(Figure& figure) {
        const FigureState& state = figure.state();
        if (seen_ == figure.revisions().values && chosen_ == state.chosen) return;
        seen_ = figure.revisions().values;
        chosen_ = state.chosen;
        const Probed& probed = *figure.probed();
        const int x = probed.trace.pixel.x & ~1;
        const int y = probed.trace.pixel.y & ~1;
        FrameRequest request{Rect{x, y, std::min(2, probed.inputs.width - x),
                                  std::min(2, probed.inputs.height - y)}};
        shown_ = {"the colour", Type::of(Base::Float, 4), 0, true};
        if (chosen_) {
            shown_ = figure.outline()->partOf(chosen_->site, chosen_->scalar);
            request.selector = figure.outline()->selectorFor(chosen_->site, state.pins);
            request.selector->firstScalar = chosen_->scalar.value_or(0);
        }
        job_ = figure.evaluator().startFrame(probed.inputs, request);
    }

    void drawCell(const Figure& figure, Ui& ui, Pixel pixel) const {
        ImGui::TableNextColumn();
        const Rect& rect = raster_.rect;
        const bool probed = pixel == figure.probed()->trace.pixel;
        if (probed) ImGui::TableSetBgColor(ImGuiTableBgTarget_CellBg, ink::kChosen);
        const std::string place = std::to_string(pixel.x) + ", " + std::to_string(pixel.y);
        paragraph(place);
        if (!rect.holds(pixel)) {
            ui.value("outside the frame", {}, ink::kFaint);
            return;
        }
        const std::size_t index = raster_.indexOf(pixel);
        const std::uint8_t flags = raster_.flags[index];
        if (const char* absence = absenceOf(flags)) {
            ui.value(absence, {}, ink::kFaint);
            return;
        }
        std::array<Word, 4> words{};
        const std::uint32_t count = std::min(4U, shown_.type.scalarCount());
        for (std::uint32_t i = 0; i < count; ++i)
            words.at(i) = wordFromNumber(shown_.type.baseAt(i), raster_.values[index].at(i));
        const ShownValue value{.type = shown_.type,
                               .words = std::span(words).first(count),
                               .ran = true,
                               .isColor = shown_.isColor,
                               .opaque = figure.outline()->ignoresAlpha()};
        ui.value(value.text(), swatchOf(value));
        ui.markLastItem("quad", place, value.text());
    }

    [[nodiscard]] const char* absenceOf(std::uint8_t flags) const {
        if ((flags & kCovered) == 0) return "not covered";
        if (chosen_) return (flags & kReached) != 0 ? nullptr : "not run";
        if ((flags & kExhausted) != 0) return "never finished";
        return (flags & kDiscarded) != 0 ? "discarded" : nullptr;
    }

    std::uint32_t seen_ = 0;
    std::optional<ChosenSite> chosen_;
    std::unique_ptr<FrameJob> job_;
    Raster raster_;
    ValuePart shown_;
};

}  // namespace

std::unique_ptr<Pane> makeQuadPane() { return std::make_unique<QuadPane>(); }

}  // namespace fragscope
