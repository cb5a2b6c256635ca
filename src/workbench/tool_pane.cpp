// The panes that ask the Inspector's questions. A question stays open while its pane is in front.

#include <algorithm>

#include "figure/site_names.h"
#include "figure/tool_view.h"
#include "workbench/pane.h"
#include "workbench/tool_charts.h"

namespace fragscope {
namespace {

constexpr const char* kHazardsTitle = "Hazards";
constexpr const char* kValueTitle = "Value";

/// Puts the next button after the last, or on a new line if it would not fit.
void flowTo(const std::string& label) {
    ImGui::SameLine(0, 5);
    if (ImGui::GetContentRegionAvail().x < ImGui::CalcTextSize(label.c_str()).x + 16)
        ImGui::NewLine();
}

/// Returns the option that was pressed, if any.
const ToolOption* drawOptions(const ToolView& view, Ui& ui) {
    const ToolOption* taken = nullptr;
    const auto offer = [&](const ToolOption& option, std::ptrdiff_t id) {
        ImGui::PushID(static_cast<int>(id));
        if (ui.toggle(option.label.c_str(), option.selected)) taken = &option;
        ImGui::PopID();
    };
    for (const ToolPicker& picker : view.pickers) {
        ImGui::AlignTextToFramePadding();
        ImGui::TextDisabled("%s%s", picker.label.c_str(), picker.guessed ? " (a guess)" : "");
        ImGui::PushID(picker.label.c_str());
        for (const ToolOption& option : picker.options) {
            flowTo(option.label);
            offer(option, &option - picker.options.data());
        }
        ImGui::PopID();
    }
    for (const ToolOption& action : view.actions) {
        if (&action != view.actions.data()) flowTo(action.label);
        offer(action, &action - view.actions.data());
    }
    for (const ToolOption& item : view.items) {
        ImGui::PushID(static_cast<int>(&item - view.items.data()));
        ImGui::PushStyleColor(ImGuiCol_Text, item.place ? ink::kAccent : ink::kText);
        if (ImGui::Selectable(item.label.c_str(), item.selected)) taken = &item;
        ImGui::PopStyleColor();
        ImGui::PopID();
        ui.markLastItem("item", std::to_string(&item - view.items.data()), item.label);
    }
    return taken;
}

/// A click on a step pins its iteration, and another lets go.
void drawRaySteps(const RayMarch& march, Figure& figure, Ui& ui) {
    std::vector<Pin> pins = figure.state().pins;
    const auto pin = std::ranges::find(pins, march.loop, &Pin::site);
    const auto pinned = pin == pins.end() ? std::nullopt : std::optional(pin->iteration);
    const std::optional<std::uint32_t> clicked = drawMarch(march, pinned, ui);
    if (!clicked) return;
    if (pinned) pins.erase(pin);
    if (clicked != pinned) pins.push_back({march.loop, *clicked});
    figure.apply(SetPins{std::move(pins)});
}

void drawAnswer(Session& session, Ui& ui) {
    Figure& figure = session.figure;
    const std::optional<ToolView> view = toolView(figure);
    if (!view) return;
    paragraph(view->title, ink::kText);
    ui.markLastItem("answer", "title", view->title);
    if (!view->text.empty() || !view->plot) {
        paragraph(view->text);
        ui.markLastItem("answer", "text", view->text);
    }
    if (view->progress) ImGui::ProgressBar(*view->progress, {-1, 4}, "");
    const ToolOption* taken = drawOptions(*view, ui);
    const ToolChoice& asked = figure.state().tool;
    const bool canAskOfOutput = asked.subject && !asked.tool->needsSubject &&
                                !asked.tool->followsChosen && !asked.tool->forValue.label.empty();
    const bool toOutput = canAskOfOutput && ui.button("Ask about the colour");

    // A change ends what the view points to, so these come last.
    drawTexels(view->texels, ui);
    if (view->plot) drawPlot(*view->plot, figure.pixel().x, view->plotFrames, ui);
    if (view->march) drawRaySteps(*view->march, figure, ui);
    if (toOutput) figure.apply(OpenTool{{asked.tool}});
    if (!taken) return;
    figure.apply(TakeOption{*taken});
    if (taken->line) session.reveal = taken->line;
    if (taken->deed == Deed::Back && figure.state().chosen)
        session.reveal = lineOfChoice(*figure.outline(), *figure.state().chosen);
}

class ToolPane : public Pane {
public:
    explicit ToolPane(const ToolKind& tool) : tool_(&tool), title_(paneTitleOf(tool)) {}

    [[nodiscard]] const char* title() const final { return title_.c_str(); }

    [[nodiscard]] bool suits(const Session& session) const final {
        const Figure& figure = session.figure;
        if (tool_->offeredWhen == OfferedWhen::Captured && !figure.captured()) return false;
        if (!figure.good() || tool_->needsSubject) return true;
        return tool_->suits(figure.shader()->shown) &&
               (tool_->offeredWhen != OfferedWhen::Staged || figure.shader()->vertex);
    }

    void leave(Session& session) final {
        if (isOpen(session)) session.figure.apply(OpenTool{});
    }

    bool draw(Session& session, Ui& ui) final {
        if (session.figure.broken()) {
            paragraph("There is nothing to ask until the errors are mended.");
            return false;
        }
        if (!tool_->needsSubject && !tool_->suits(session.figure.shader()->shown)) {
            paragraph("This is about a pixel's own run, and the vertex stage is on show.");
            return false;
        }
        const ToolChoice before = session.figure.state().tool;
        // A question that is on its way to another pane is left alone.
        if (session.wantedPane.empty()) ask(session, ui);
        if (isOpen(session)) drawAnswer(session, ui);
        return session.figure.state().tool != before;
    }

protected:
    [[nodiscard]] const ToolKind* tool() const { return tool_; }
    [[nodiscard]] bool isOpen(const Session& session) const {
        const ToolKind* open = session.figure.state().tool.tool;
        return open && paneTitleOf(*open) == title_;
    }

private:
    /// Draws what stands above the answer, and opens the question.
    virtual void ask(Session& session, Ui& /*ui*/) {
        if (isOpen(session)) return;
        session.figure.apply(OpenTool{{tool_}});
        // A pane can come to the front unasked, so its answer waits to be pressed: asking a
        // question that is already open leads nowhere.
        if (tool_->leads) session.figure.apply(OpenTool{{tool_}});
    }

    const ToolKind* tool_;
    std::string title_;
};

/// This pixel's hazards are always there, so the scan of the frame waits to be asked for.
class HazardsPane final : public ToolPane {
    using ToolPane::ToolPane;

    void ask(Session& session, Ui& ui) override {
        const Findings& findings = session.figure.inspector().findings();
        if (findings.hazards.empty() && !findings.pending) paragraph("This pixel meets no hazard.");
        bool offersHalf = false;
        for (const HazardNote& hazard : findings.hazards) {
            offersHalf |= hazard.kind == HazardKind::HalfPrecision;
            const std::string text =
                session.figure.outline()->describe(hazard.line) + ": " + hazard.message;
            paragraph(text, isMild(hazard.kind) ? ink::kMuted : ink::kWarning);
            ui.markLastItem("hazard", std::to_string(hazard.line.number), hazard.message);
            if (ImGui::IsItemClicked()) session.reveal = hazard.line;
        }
        // The scan's answer has the same offer.
        if (offersHalf && !isOpen(session)) {
            const bool half = session.figure.state().half;
            if (ui.toggle("Show in 16 bits", half, "Compute mediump as phones do"))
                session.figure.apply(ComputeInHalves{!half});
            flowTo("Find problems");
        }
        if (ui.toggle("Find problems", isOpen(session),
                      "Run every pixel of the frame. Press again to stop.")) {
            session.figure.apply(OpenTool{{isOpen(session) ? nullptr : tool()}});
        }
    }
};

/// For all the tools that need a subject, which is the value whose picture is shown.
class ValuePane final : public ToolPane {
    using ToolPane::ToolPane;

    void ask(Session& session, Ui& ui) override {
        Figure& figure = session.figure;
        const std::optional<ChosenSite> chosen = figure.state().chosen;
        if (!chosen) {
            if (!isOpen(session)) paragraph("Click a line of the code to ask about its value.");
            return;
        }
        ImGui::AlignTextToFramePadding();
        const std::string name = figure.outline()->partOf(chosen->site, chosen->scalar).name;
        ImGui::TextColored(ImColor(ink::kValue), "%.40s", name.c_str());
        for (const ToolKind* each :
             toolsForValue(*figure.outline(), chosen->site, chosen->scalar, figure.hasClock())) {
            if (!each->needsSubject) continue;
            const ToolChoice& asked = figure.state().tool;
            const bool on = asked.tool == each && asked.subject == chosen->site;
            const std::string label(each->forValue.label);
            flowTo(label);
            if (!ui.toggle(label.c_str(), on, std::string(each->forValue.hint).c_str())) continue;
            figure.apply(
                OpenTool{on ? ToolChoice() : ToolChoice{each, chosen->site, chosen->scalar}});
        }
    }
};

}  // namespace

std::string_view paneTitleOf(const ToolKind& tool) {
    if (tool.needsSubject) return kValueTitle;
    return tool.name == "problems" ? kHazardsTitle : tool.label;
}

std::vector<std::unique_ptr<Pane>> makeToolPanes(bool forGraph) {
    std::vector<std::unique_ptr<Pane>> panes;
    for (const ToolKind* tool : toolKinds()) {
        const bool looksBack = tool->offeredWhen == OfferedWhen::NotFinite ||
                               tool->offeredWhen == OfferedWhen::Simulating;
        const bool needsStages =
            tool->offeredWhen == OfferedWhen::Staged || tool->offeredWhen == OfferedWhen::Captured;
        if (forGraph && (looksBack || needsStages || tool->compares != Comparison::None)) continue;
        const std::string_view title = paneTitleOf(*tool);
        if (std::ranges::any_of(panes, [&](const auto& pane) { return pane->title() == title; }))
            continue;
        if (title == kValueTitle) {
            panes.push_back(std::make_unique<ValuePane>(*tool));
        } else if (title == kHazardsTitle) {
            panes.push_back(std::make_unique<HazardsPane>(*tool));
        } else {
            panes.push_back(std::make_unique<ToolPane>(*tool));
        }
    }
    return panes;
}

}  // namespace fragscope
