#include "figure/tool_view.h"
#include "workbench/pane.h"

namespace fragscope {
namespace {

/// The Inspector's answer to one question, which is asked for as long as the pane is in front.
class ToolPane final : public Pane {
public:
    explicit ToolPane(Tool tool) : tool_(tool) {}

    [[nodiscard]] const char* title() const override {
        return tool_ == Tool::Why        ? "Why"
               : tool_ == Tool::Problems ? "Hazards"
               : tool_ == Tool::Cost     ? "Cost"
                                         : "GPU";
    }

    void leave(Session& session) override {
        if (isOpen(session)) session.inspector.open({});
    }

    bool draw(Session& session, Ui& ui) override {
        if (session.figure.broken()) {
            paragraph("There is nothing to ask until the errors are mended.");
            return false;
        }
        if (tool_ == Tool::Problems) {
            drawPixelHazards(session, ui);
        } else if (!isOpen(session)) {
            session.inspector.open({tool_});
            return true;
        }
        if (session.inspector.roles().tool != tool_) return false;
        if (const std::optional<ToolView> view = toolView(session.inspector))
            drawView(*view, session, ui);
        return false;
    }

private:
    [[nodiscard]] bool isOpen(const Session& session) const {
        return session.figure.state().tool.tool == tool_;
    }

    void drawPixelHazards(Session& session, Ui& ui) const {
        const Findings& findings = session.inspector.findings();
        if (findings.hazards.empty() && !findings.pending) paragraph("This pixel meets no hazard.");
        for (const HazardNote& hazard : findings.hazards) {
            const std::string text =
                session.figure.outline()->describe(hazard.line) + ": " + hazard.message;
            paragraph(text, isMild(hazard.kind) ? ink::kMuted : ink::kWarning);
            ui.markLastItem("hazard", std::to_string(hazard.line.number), hazard.message);
            if (ImGui::IsItemClicked()) session.reveal = hazard.line;
        }
        if (ui.toggle("Find problems", isOpen(session),
                      "Run every pixel of the frame. Press again to stop.")) {
            session.inspector.open({isOpen(session) ? Tool::None : tool_});
        }
    }

    static void drawView(const ToolView& view, Session& session, Ui& ui) {
        const ToolOption* taken = nullptr;
        paragraph(view.title, ink::kText);
        ui.markLastItem("answer", "title", view.title);
        paragraph(view.text);
        ui.markLastItem("answer", "text", view.text);
        if (view.progress) ImGui::ProgressBar(*view.progress, {-1, 4}, "");
        for (const ToolPicker& picker : view.pickers) {
            ImGui::AlignTextToFramePadding();
            ImGui::TextDisabled("%s", picker.label.c_str());
            for (const ToolOption& option : picker.options) {
                ImGui::SameLine(0, 5);
                if (ui.toggle(option.label.c_str(), option.selected)) taken = &option;
            }
        }
        for (const ToolOption& action : view.actions) {
            if (ui.toggle(action.label.c_str(), action.selected)) taken = &action;
        }
        for (const ToolOption& item : view.items) {
            ImGui::PushID(static_cast<int>(&item - view.items.data()));
            if (ImGui::Selectable(item.label.c_str(), item.selected)) taken = &item;
            ImGui::PopID();
            ui.markLastItem("item", std::to_string(&item - view.items.data()), item.label);
        }
        const ToolChoice& asked = session.figure.state().tool;
        if (asked.tool == Tool::Why && asked.subject && ui.button("Ask about the colour")) {
            session.inspector.open({Tool::Why});
        }
        if (!taken) return;
        take(*taken, session.inspector, session.figure);
        if (taken->line) session.reveal = taken->line;
    }

    Tool tool_;
};

}  // namespace

std::unique_ptr<Pane> makeToolPane(Tool tool) { return std::make_unique<ToolPane>(tool); }

}  // namespace fragscope
