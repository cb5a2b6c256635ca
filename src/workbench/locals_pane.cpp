#include "figure/view.h"
#include "inspect/format.h"
#include "inspect/whole_run.h"
#include "workbench/commands.h"
#include "workbench/pane.h"

namespace fragscope {
namespace {

constexpr float kSideBySideWidth = 600;

class LocalsPane final : public Pane {
public:
    [[nodiscard]] const char* title() const override { return "Locals"; }

    bool draw(Session& session, Ui& ui) override {
        if (!session.debugger.canStep()) {
            paragraph(session.figure.broken()
                          ? "There is nothing to step through until the errors are mended."
                      : !session.figure.probed() ? "This pixel has not run yet."
                                                 : "Nothing runs at this pixel.");
            return false;
        }
        drawCommandButtons("Step", session, ui);
        if (session.debugger.canStep()) drawTimeline(session.debugger, ui);
        if (!session.debugger.canStep()) return true;
        const float width = ImGui::GetContentRegionAvail().x;
        if (width < kSideBySideWidth) {
            ui.noteScrolling();
            drawStack(session, ui);
            ui.noteScrolling();
            drawLocals(session, ui);
            return false;
        }
        ImGui::BeginChild("locals", {width * 0.68F, 0});
        ui.noteScrolling();
        drawLocals(session, ui);
        ImGui::EndChild();
        ImGui::SameLine(0, 16);
        ImGui::BeginChild("stack");
        ui.noteScrolling();
        drawStack(session, ui);
        ImGui::EndChild();
        return false;
    }

private:
    static void drawTimeline(Debugger& debugger, Ui& ui) {
        const int last = static_cast<int>(debugger.stopCount());
        int place = static_cast<int>(debugger.place());
        const std::string text =
            place == last ? "after " + countOf(debugger.stopCount(), "step")
                          : "step " + std::to_string(place + 1) + " of " + std::to_string(last);
        ImGui::SameLine();
        if (ImGui::GetContentRegionAvail().x < 150) ImGui::NewLine();
        ImGui::SetNextItemWidth(-1);
        if (ImGui::SliderInt("##place", &place, 0, last, text.c_str(), ImGuiSliderFlags_NoInput)) {
            debugger.goTo(place);
        }
        ui.markLastItem("timeline", "", text);
    }

    static void drawStack(Session& session, Ui& ui) {
        Debugger& debugger = session.debugger;
        const Outline& outline = *session.figure.outline();
        ImGui::SeparatorText("Call stack");
        for (std::size_t i = 0; i < debugger.stack().size(); ++i) {
            const StackEntry entry = debugger.stack()[i];
            const std::string name = entry.function ? entry.function->name : "globals";
            const std::string where =
                entry.site == kNoSite ? "finished"
                                      : "line " + std::to_string(outline.lineOf(entry.site).number);
            const ImVec2 corner = ImGui::GetCursorScreenPos();
            ImGui::PushID(static_cast<int>(i));
            if (ImGui::Selectable("##entry",
                                  debugger.stepping() && i == debugger.selectedEntry())) {
                debugger.selectEntry(i);
            }
            ImGui::PopID();
            ui.markLastItem("stack", std::to_string(i), name + ", " + where);
            const float width = drawText(ui.fonts.code, corner, inkOf(TokenClass::Function), name);
            drawText(ui.fonts.text, corner + ImVec2(width + 8, -1), ink::kMuted, where);
        }
        paragraph(debugger.occurrence());
        if (session.figure.probed()->trace.truncated) {
            paragraph("The run was too long to keep whole: the steps stop where it was cut.",
                      ink::kWarning);
        }
    }

    static void drawLocals(Session& session, Ui& ui) {
        std::string heading =
            session.debugger.line() ? "Before this step" : "At the end of the run";
        // On the way to another frame, the run is still that of the last.
        if (session.figure.simulation())
            heading += ", in frame " + std::to_string(session.figure.probed()->inputs.frameNumber);
        ImGui::SeparatorText(heading.c_str());
        ui.markLastItem("locals", "", heading);
        if (!ImGui::BeginTable("variables", 3, ImGuiTableFlags_SizingFixedFit)) return;
        for (const ShownValue& value : session.debugger.locals()) {
            ImGui::PushID(static_cast<int>(value.span.begin));
            drawVariable(value, session.figure.shader()->language(), ui);
            ImGui::PopID();
        }
        ImGui::EndTable();
    }

    static void drawVariable(const ShownValue& value, Language language, Ui& ui) {
        ImGui::TableNextColumn();

        ImGui::PushFont(ui.fonts.code);
        bool open = false;
        if (unfolds(value.type)) {
            ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
            open = ImGui::TreeNode(value.name.c_str());
            ImGui::PopStyleVar();
        } else {
            ImGui::TextUnformatted(value.name.c_str());
        }
        ImGui::PopFont();
        ImGui::TableNextColumn();
        ui.value(value.type.name(language), {}, ink::kMuted);
        ImGui::TableNextColumn();
        ui.value(value.text(), swatchOf(value));
        ui.markLastItem("local", value.name, value.text());
        hint("Click to copy, at full precision");
        if (ImGui::IsItemClicked())
            ImGui::SetClipboardText(formatExact(value.type, value.words, language).c_str());
        if (!open) return;
        for (const ValuePart& part : partsOf(value.type)) {
            drawVariable(partValue(value, part), language, ui);
        }
        ImGui::TreePop();
    }
};

}  // namespace

std::unique_ptr<Pane> makeLocalsPane() { return std::make_unique<LocalsPane>(); }

}  // namespace fragscope
