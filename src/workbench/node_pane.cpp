#include <algorithm>

#include "workbench/commands.h"
#include "workbench/pane.h"

namespace fragscope {
namespace {

/// Returns whether it changed `values`.
bool editParam(const ParamSpec& param, std::array<double, 4>& values) {
    if (param.kind == ParamKind::Color) {
        std::array<float, 4> color{};
        std::ranges::copy(values, color.begin());
        const bool changed = ImGui::ColorEdit4(
            "##value", color.data(), ImGuiColorEditFlags_Float | ImGuiColorEditFlags_AlphaBar);
        std::ranges::copy(color, values.begin());
        return changed;
    }
    return ImGui::SliderScalarN("##value", ImGuiDataType_Double, values.data(),
                                static_cast<int>(param.size()), &param.low, &param.high,
                                param.kind == ParamKind::Count ? "%.0f" : "%.3f");
}

/// The parameters of the selected node.
class NodePane final : public Pane {
public:
    [[nodiscard]] const char* title() const override { return "Node"; }

    bool draw(Session& session, Ui& ui) override {
        GraphSession& graph = *session.graph;
        // One drag of a slider, or one typed number, is one step to undo.
        if (editing_ && !ImGui::IsAnyItemActive()) {
            editing_ = false;
            graph.commit();
        }
        if (graph.selection().empty()) {
            paragraph(
                "Click a node to see its field and its parameters. Drag from a pin to wire it, "
                "and drag a shape in the picture to move it.");
            return false;
        }
        if (graph.selection().size() > 1) {
            ImGui::Text("%zu nodes", graph.selection().size());
            ui.markLastItem("selection", "", std::to_string(graph.selection().size()));
        } else {
            drawParams(graph, *graph.selection().begin(), ui);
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
            std::array<double, 4> values{};
            std::ranges::copy(paramValue(node, param), values.begin());
            ImGui::PushID(&param);
            ImGui::SetNextItemWidth(-1);
            if (editParam(param, values)) {
                graph.setParam(id, param, std::span(values).first(param.size()));
                editing_ = true;
            }
            ImGui::PopID();
            ui.markLastItem("param", param.name);
            hint("Ctrl+click to type a number");
        }
        ImGui::EndTable();
    }

    bool editing_ = false;
};

}  // namespace

std::unique_ptr<Pane> makeNodePane() { return std::make_unique<NodePane>(); }

}  // namespace fragscope
