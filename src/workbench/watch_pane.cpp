// The watches: each with its thumbnail and its value, and a row in which to add one.

#include <imgui_stdlib.h>
#include <deque>
#include <functional>

#include "figure/watch_view.h"
#include "workbench/pane.h"
#include "workbench/picture_texture.h"

namespace fragscope {
namespace {

constexpr float kWatchThumbnailHeight = 44;

/// Returns whether Enter was pressed in either field.
bool editWatch(WatchSpec& watch, const std::string& which, Ui& ui) {
    ImGui::SetNextItemWidth(52);
    ImGui::InputInt("##line", &watch.line, 0);
    bool entered = ImGui::IsItemDeactivated() && ImGui::IsKeyPressed(ImGuiKey_Enter);
    ui.markLastItem("watch line", which, std::to_string(watch.line));
    hint("The line that it is worked out after");
    ImGui::SameLine(0, 5);
    ImGui::SetNextItemWidth(std::max(ImGui::GetContentRegionAvail().x - 76, 60.0F));
    ImGui::PushFont(ui.fonts.code);
    entered = ImGui::InputTextWithHint("##expression", "length(p) < 0.5", &watch.expression,
                                       ImGuiInputTextFlags_EnterReturnsTrue) ||
              entered;
    ImGui::PopFont();
    ui.markLastItem("watch expression", which, watch.expression);
    ImGui::SameLine(0, 5);
    return entered;
}

class WatchPane final : public Pane {
public:
    [[nodiscard]] const char* title() const override { return "Watches"; }

    bool draw(Session& session, Ui& ui) override {
        Figure& figure = session.figure;
        const std::vector<WatchRow> rows = watchRows(figure);
        cards_.resize(rows.size());
        // A change ends what the rows point to, so it waits until all are drawn.
        std::function<Refusal()> change;
        // The new one is first, since the others grow and shrink with their notes.
        if (!ImGui::IsAnyItemActive() &&
            suggested_.changed(figure.state().chosen, figure.revisions().source,
                               figure.occurrences() != nullptr)) {
            next_ = suggestedWatch(figure);
        }
        const bool entered = editWatch(next_, "new", ui);
        if (ui.button("Watch") || entered) change = [&] { return figure.apply(SetWatch{next_}); };
        for (std::uint32_t i = 0; i < rows.size(); ++i) {
            ImGui::Separator();
            ImGui::PushID(static_cast<int>(i));
            drawRow(figure, rows[i], i, ui, change);
            ImGui::PopID();
        }
        if (!change) return false;
        if (const Refusal refusal = change()) session.status = withoutBackticks(*refusal);
        return true;
    }

private:
    struct Card {
        PictureTexture thumbnail;
        Tracker<WatchSpec, std::uint32_t> painted;
        Tracker<WatchSpec> spec;
        WatchSpec typed;
    };

    void drawRow(Figure& figure, const WatchRow& row, std::uint32_t index, Ui& ui,
                 std::function<Refusal()>& change) {
        Card& card = cards_[index];
        const std::string which = std::to_string(index);
        const glm::dvec2 frame(figure.viewport().frame);
        const auto aspect = static_cast<float>(std::clamp(frame.x / frame.y, 0.5, 2.0));
        if (ImGui::InvisibleButton("thumbnail",
                                   {aspect * kWatchThumbnailHeight, kWatchThumbnailHeight}))
            change = [&figure, index] { return figure.apply(ToggleWatch{index}); };
        ui.markLastItem("watch picture", which, row.thumbnail ? "drawn" : "");
        hint("Show it in place of the result");
        const Box box{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
        if (row.thumbnail) {
            if (card.painted.changed(row.spec, row.thumbnailRevision))
                card.thumbnail.show(*row.thumbnail);
            card.thumbnail.draw(box);
        }
        ImGui::GetWindowDrawList()->AddRect(box.min, box.max,
                                            row.shown ? ink::kAccent : ink::kBorder);

        ImGui::SameLine(0, 8);
        ImGui::BeginGroup();
        if (card.spec.changed(row.spec)) card.typed = row.spec;
        if (editWatch(card.typed, which, ui))
            change = [&figure, &card, index] { return figure.apply(SetWatch{card.typed, index}); };
        if (ui.button("Remove"))
            change = [&figure, index] { return figure.apply(RemoveWatch{index}); };
        const std::string text = row.value ? row.value->text() : row.flaw;
        if (row.value) {
            ui.value(text, swatchOf(*row.value), row.stale ? ink::kFaint : ink::kValue);
        } else {
            paragraph(text, ink::kWarning);
        }
        ui.markLastItem("watch value", which, text);
        if (!row.note.empty()) {
            paragraph(row.note);
            ui.markLastItem("watch note", which, row.note);
        }
        if (row.canFind && ui.button("Find", "Show where it holds, and pin one of those pixels"))
            change = [&figure, index] { return figure.apply(FindWatch{index}); };
        ImGui::EndGroup();
    }

    std::deque<Card> cards_;
    Tracker<std::optional<ChosenSite>, std::uint32_t, bool> suggested_;
    WatchSpec next_;
};

}  // namespace

std::unique_ptr<Pane> makeWatchPane() { return std::make_unique<WatchPane>(); }

}  // namespace fragscope
