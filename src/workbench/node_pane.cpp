#include <algorithm>
#include <cmath>
#include <utility>

#include "inspect/format.h"
#include "workbench/commands.h"
#include "workbench/pane.h"

namespace fragscope {
namespace {

/// Returns whether it changed `values`.
bool editParam(const ParamSpec& param, std::span<double> values, NumberFields& numbers) {
    if (param.kind == ParamKind::Color) return numbers.editColor(values);
    const bool tiny = std::ranges::any_of(
        values, [](double value) { return value != 0 && std::abs(value) < 1e-3; });
    const char* format = param.kind == ParamKind::Count ? "%.0f" : tiny ? "%.3g" : "%.3f";
    return numbers.edit(values, {format, param.low, param.high});
}

/// The parameters of the selected node.
class NodePane final : public Pane {
public:
    [[nodiscard]] const char* title() const override { return "Node"; }

    bool draw(Session& session, Ui& ui) override {
        GraphSession& graph = *session.graph;
        const bool types = std::exchange(session.typesParams, false);
        if (graph.selection().empty()) {
            paragraph(
                "Click a node to see its field and its parameters. Drag from a pin to wire it, "
                "and drag a shape in the picture to move it. F1 lists the keys.");
            return false;
        }
        if (graph.selection().size() > 1) {
            ImGui::Text("%zu nodes", graph.selection().size());
            ui.markLastItem("selection", "", std::to_string(graph.selection().size()));
        } else {
            if (types) {
                ImGui::SetWindowFocus();
                ui.numbers.openNext(true);
            }
            drawParams(graph, *graph.selection().begin(), ui);
            if (types) ui.numbers.openNext(false);
        }
        ImGui::Spacing();
        drawSelectionActions(graph, [&](const char* label) {
            const bool pressed = ui.button(label);
            ImGui::SameLine();
            return pressed;
        });
        return false;
    }

private:
    void drawParams(GraphSession& graph, NodeId id, Ui& ui) {
        for (const GraphFault& fault : graph.code().faults) {
            if (fault.node == id) paragraph(fault.message, ink::kError);
        }
        const Node& node = graph.graph().nodes.at(id);
        const NodeType* type = findNodeType(node.type);
        if (!type) return;
        paragraph(type->title, ink::kText);
        if (const auto code = graph.code().nodes.find(id); code != graph.code().nodes.end()) {
            ImGui::SameLine();
            ui.value(code->second.name, {}, inkOf(TokenClass::Function));
        }
        paragraph(type->summary);
        if (!ImGui::BeginTable("params", 2)) return;
        ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthFixed);
        ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch);
        for (const ParamSpec& param : type->params) {
            ImGui::TableNextColumn();
            ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ImGui::GetStyle().FramePadding.y);
            ui.value(param.name, {}, ink::kGood);
            ImGui::TableNextColumn();
            const std::span<const double> stored = paramValue(node, param);
            std::vector values(stored.begin(), stored.end());
            // With the node in its id, a field cannot carry its text over to another of the type.
            ImGui::PushID((std::to_string(id) + " " + std::string(param.name)).c_str());
            ImGui::SetNextItemWidth(-1);
            if (editParam(param, values, ui.numbers)) {
                for (std::size_t i = 0; i < values.size() && !ui.numbers.typed(); ++i) {
                    // A slider gives no more digits than it shows, and the file stays readable.
                    if (values[i] != stored[i]) values[i] = std::round(values[i] * 1e3) / 1e3;
                }
                graph.setParam(id, param, values);
            }
            ImGui::PopID();
            ui.markLastItem("param", param.name, formatBrief(values[0]));
            hint("Ctrl+click to type a number");
        }
        ImGui::EndTable();
    }
};

}  // namespace

std::unique_ptr<Pane> makeNodePane() { return std::make_unique<NodePane>(); }

}  // namespace fragscope
