#include "workbench/node_canvas.h"

#include <algorithm>
#include <cmath>

namespace fragscope {
namespace {

constexpr float kNodeHeader = 24;
constexpr float kNodeRounding = 6;
constexpr float kPinRadius = 5;

ImU32 inkOfCategory(NodeCategory category) {
    constexpr std::array kInks{opaque(0x2B4A7A), opaque(0x553C7D), opaque(0x1F5D58),
                               opaque(0x5C5424), opaque(0x77403A)};
    return kInks.at(static_cast<std::size_t>(category));
}

void drawPin(ImVec2 center, Signal signal, bool wired, float zoom) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const ImU32 color = signal == Signal::Color ? opaque(0xF5A3C7) : ink::kAccent;
    // Colours have square pins, so that the two kinds differ by more than hue.
    const Box box = Box::around(center, kPinRadius * zoom);
    const float rounding = signal == Signal::Color ? 1 : kPinRadius * zoom;
    draw.AddRectFilled(box.min, box.max, wired ? color : ink::kPane, rounding);
    draw.AddRect(box.min, box.max, color, rounding, 0, 1.5F);
}

void drawReading(const NodeReading& reading, Box row, float zoom, Ui& ui) {
    const ImU32 color = reading.lit ? ink::kValue : ink::kMuted;
    if (!reading.swatch) {
        const float width = textWidth(ui.fonts.code, reading.text, zoom);
        drawText(ui.fonts.code, {row.center().x - width / 2 - 3 * zoom, row.min.y + 4 * zoom},
                 color, reading.text, zoom);
        return;
    }
    const std::string_view text = reading.text;
    const std::size_t half = text.size() / 2;
    drawSwatch(Box::at(row.min + ImVec2(10, 6) * zoom, ImVec2(14, 14) * zoom), *reading.swatch);
    drawText(ui.fonts.code, row.min + ImVec2(25, 0) * zoom, color, text.substr(0, half),
             0.85F * zoom);
    drawText(ui.fonts.code, row.min + ImVec2(25, 12) * zoom, color, text.substr(half + 1),
             0.85F * zoom);
}

}  // namespace

CanvasPoint CanvasView::canvasFromWindow(ImVec2 point) const {
    return {std::round((point.x - origin.x) / zoom), std::round((point.y - origin.y) / zoom)};
}

Box CanvasView::boxOf(const Node& node) const {
    const CanvasPoint at = node.position.value_or(CanvasPoint());
    return Box::at(origin + toImGui({at[0], at[1]}) * zoom, kNodeSize * zoom);
}

ImVec2 CanvasView::outputPin(const Node& node) const {
    return boxOf(node).min + ImVec2(kNodeSize.x, kNodeSize.y / 2) * zoom;
}

ImVec2 CanvasView::inputPin(const Node& node, std::size_t index) const {
    const float place =
        static_cast<float>(index) - static_cast<float>(inputsOf(node).size() - 1) / 2;
    return boxOf(node).min + ImVec2(0, kNodeSize.y / 2 + 32 * place) * zoom;
}

void drawCanvasGrid(const CanvasView& view, Box area) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const float step = (view.zoom < 0.5F ? 160 : 40) * view.zoom;
    const ImVec2 lines = area.size() / step;
    const ImVec2 first = area.min + ImVec2(std::fmod(view.origin.x - area.min.x, step),
                                           std::fmod(view.origin.y - area.min.y, step));
    for (int i = 0; i <= static_cast<int>(std::max(lines.x, lines.y)) + 1; ++i) {
        const ImVec2 at = first + ImVec2(step, step) * static_cast<float>(i);
        draw.AddLine({std::floor(at.x), area.min.y}, {std::floor(at.x), area.max.y},
                     opaque(0xFFFFFF, 7));
        draw.AddLine({area.min.x, std::floor(at.y)}, {area.max.x, std::floor(at.y)},
                     opaque(0xFFFFFF, 7));
    }
}

void drawWire(ImVec2 from, ImVec2 to, bool lit, float zoom) {
    const ImVec2 pull(std::max(std::abs(to.x - from.x) / 2, 30 * zoom), 0);
    ImGui::GetWindowDrawList()->AddBezierCubic(from, from + pull, to - pull, to,
                                               lit ? ink::kValue : ink::kFaint,
                                               std::max(1.0F, (lit ? 2.5F : 1.75F) * zoom));
}

void drawWires(const GraphSession& session, const CanvasView& view, Box area) {
    const auto isLit = [&](NodeId id) {
        return session.readingOf(id) && session.readingOf(id)->lit;
    };
    const auto& nodes = session.graph().nodes;
    for (const auto& [id, node] : nodes) {
        const std::span<const InputSpec> inputs = inputsOf(node);
        for (const auto& [name, from] : node.inputs) {
            if (!nodes.contains(from)) continue;
            const auto input = std::ranges::find(inputs, name, &InputSpec::name);
            const ImVec2 pin = input == inputs.end() ? view.boxOf(node).center()
                                                     : view.inputPin(node, input - inputs.begin());
            const ImVec2 start = view.outputPin(nodes.at(from));
            // A wire that runs backwards bulges, by less than a quarter of its length.
            const ImVec2 bulge(start.x > pin.x ? (start.x - pin.x) / 4 + 30 : 30, 2);
            const Box reach{ImVec2(std::min(start.x, pin.x), std::min(start.y, pin.y)) - bulge,
                            ImVec2(std::max(start.x, pin.x), std::max(start.y, pin.y)) + bulge};
            if (reach.meets(area)) drawWire(start, pin, isLit(id) && isLit(from), view.zoom);
        }
    }
}

void drawNode(const GraphSession& session, NodeId id, const PictureTexture* thumbnail,
              const CanvasView& view, Ui& ui) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const Node& node = session.graph().nodes.at(id);
    const NodeType* type = findNodeType(node.type);
    const NodeReading* reading = session.readingOf(id);
    const bool faulty = std::ranges::count(session.code().faults, id, &GraphFault::node) > 0;
    const bool lit = reading && reading->lit;
    const Box box = view.boxOf(node);
    const float zoom = view.zoom;
    const float rounding = kNodeRounding * zoom;

    draw.AddRectFilled(box.min + ImVec2(0, 3), box.max + ImVec2(0, 3), opaque(0, 70), rounding);
    draw.AddRectFilled(box.min, box.max, ink::kPanel, rounding);
    draw.AddRectFilled(box.min, {box.max.x, box.min.y + kNodeHeader * zoom},
                       type ? inkOfCategory(type->category) : ink::kRaised, rounding,
                       ImDrawFlags_RoundCornersTop);
    draw.PushClipRect(box.min, box.max, true);
    drawText(ui.fonts.text, box.min + ImVec2(9, 3) * zoom, ink::kText,
             type ? type->title : node.type, zoom);
    if (faulty) {
        // Messages name a node by its id.
        drawText(ui.fonts.text, box.min + ImVec2(42, 100) * zoom, ink::kError,
                 "node " + std::to_string(id), zoom);
    }
    draw.PopClipRect();

    const Box picture =
        Box::at(box.min + ImVec2((kNodeSize.x - kThumbnailSide) / 2, kNodeHeader + 5) * zoom,
                ImVec2(kThumbnailSide, kThumbnailSide) * zoom);
    draw.AddRectFilled(picture.min, picture.max, ink::kWindow);
    if (thumbnail && reading) thumbnail->draw(picture);
    if (reading) {
        drawReading(*reading, {{box.min.x, picture.max.y}, box.max}, zoom, ui);
    } else if (session.code().faults.empty() && !session.code().nodes.contains(id)) {
        drawText(ui.fonts.text, box.min + ImVec2(24, 100) * zoom, ink::kMuted, "needs an input",
                 0.9F * zoom);
    }
    draw.AddRect(box.min, box.max,
                 faulty ? ink::kError
                 : lit  ? faded(ink::kValue, 0.8F)
                        : ink::kBorder,
                 rounding, 0, faulty ? 2 : 1.25F);
    if (session.selection().contains(id)) {
        draw.AddRect(box.min - ImVec2(3, 3), box.max + ImVec2(3, 3), ink::kAccent, rounding + 3, 0,
                     2);
    }
    if (session.graph().output == id) {
        drawText(ui.fonts.text, box.min + ImVec2(3, -20) * zoom, ink::kValue, "Output",
                 0.9F * zoom);
    }

    const std::span<const InputSpec> inputs = inputsOf(node);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        const ImVec2 pin = view.inputPin(node, i);
        drawPin(pin, inputs[i].signal, node.inputs.contains(inputs[i].name), zoom);
        if (inputs.size() > 1)
            drawText(ui.fonts.code, pin + ImVec2(11, -9) * zoom, ink::kMuted, inputs[i].name, zoom);
        if (ui.reporting())
            ui.mark("input", std::to_string(id) + " " + std::string(inputs[i].name),
                    Box::around(pin, kPinRadius));
    }
    if (type) drawPin(view.outputPin(node), type->result(), true, zoom);
    if (!ui.reporting()) return;
    const std::string name = std::to_string(id);
    ui.mark("node", name, box, reading ? reading->text : "");
    ui.mark("output", name, Box::around(view.outputPin(node), kPinRadius));
    if (lit) ui.mark("lit", name, box);
    if (thumbnail && reading) ui.mark("thumbnail", name, picture);
}

}  // namespace fragscope
