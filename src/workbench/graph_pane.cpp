// The node editor's gestures. How it looks is in node_canvas.cpp.

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <utility>

#include "workbench/commands.h"
#include "workbench/node_canvas.h"
#include "workbench/palette.h"
#include "workbench/pane.h"
#include "workbench/thumbnails.h"

namespace fragscope {
namespace {

constexpr float kPinReach = 13;
constexpr float kMinCanvasZoom = 0.15F;
constexpr float kMaxCanvasZoom = 1.5F;
constexpr double kThumbnailSeconds = 0.005;

class GraphPane final : public Pane {
public:
    [[nodiscard]] const char* title() const override { return "Graph"; }
    [[nodiscard]] bool bare() const override { return true; }

    bool draw(Session& session, Ui& ui) override {
        GraphSession& graph = *session.graph;
        area_ = Box::at(ImGui::GetCursorScreenPos(), ImGui::GetContentRegionAvail());
        if (area_.size().x < 1 || area_.size().y < 1) return false;
        if (chordPressed(ImGuiKey_F) || selectedOutOfView(graph)) fitted_ = true;
        if (fitted_) fit(graph.graph());
        view_.origin = area_.min + pan_;

        ImGui::InvisibleButton("canvas", area_.size(),
                               ImGuiButtonFlags_MouseButtonLeft |
                                   ImGuiButtonFlags_MouseButtonRight |
                                   ImGuiButtonFlags_MouseButtonMiddle);
        ui.mark("canvas", "", area_);
        takePointer(session);
        drawNodeMenu(graph, ui);
        if (const NodeType* type = palette_.draw(ui)) drop(graph, *type);
        session.updateValues(Deadline::after(0));
        view_.origin = area_.min + pan_;

        visible_.clear();
        for (const auto& [id, node] : graph.graph().nodes) {
            if (view_.boxOf(node).meets(area_)) visible_.push_back(id);
        }
        const int side = static_cast<int>(kThumbnailSide * std::min(ui.pixelRatio, 2.0F));
        const ImGuiIO& io = ImGui::GetIO();
        if (ImGui::IsAnyMouseDown() || io.MouseDelta != ImVec2() || io.MouseWheel != 0 ||
            !io.InputQueueCharacters.empty()) {
            thumbnails_.giveWay();
        }
        const bool busy = thumbnails_.update(session.figure, graph, visible_, side,
                                             Deadline::after(kThumbnailSeconds));
        drawCanvasGrid(view_, area_);
        drawWires(graph, view_, area_);
        for (const NodeId id : visible_) drawNode(graph, id, thumbnails_.of(id), view_, ui);
        drawGesture(graph.graph());
        drawLooseWire(graph, ui);
        drawToolbar(graph, ui);
        return busy;
    }

private:
    enum class Drag : std::uint8_t { None, Pan, Nodes, Marquee, Wire };

    /// A node's output, or one of its inputs.
    struct Socket {
        NodeId node = 0;
        std::optional<std::size_t> input;
    };

    /// Whether one node has just been selected, with no pointer, where it cannot be seen.
    bool selectedOutOfView(const GraphSession& graph) {
        const std::set<NodeId>& selection = graph.selection();
        if (std::exchange(selected_, selection) == selection || selection.size() != 1) return false;
        const auto node = graph.graph().nodes.find(*selection.begin());
        return node != graph.graph().nodes.end() && drag_ == Drag::None &&
               !area_.holds(view_.boxOf(node->second).center());
    }

    void fit(const Graph& graph) {
        if (graph.nodes.empty()) return;
        Box all{{FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX}};
        for (const auto& [id, node] : graph.nodes) {
            const Box box = CanvasView().boxOf(node);
            all = {{std::min(all.min.x, box.min.x), std::min(all.min.y, box.min.y)},
                   {std::max(all.max.x, box.max.x), std::max(all.max.y, box.max.y)}};
        }
        const ImVec2 scale = (area_.size() - ImVec2(48, 76)) / all.size();
        view_.zoom = std::clamp(std::min(scale.x, scale.y), kMinCanvasZoom, 1.0F);
        pan_ = area_.size() / 2 + ImVec2(0, 18) - all.center() * view_.zoom;
        pan_ = {std::round(pan_.x), std::round(pan_.y)};
    }

    [[nodiscard]] std::optional<NodeId> nodeAt(const Graph& graph, ImVec2 point) const {
        for (auto entry = graph.nodes.rbegin(); entry != graph.nodes.rend(); ++entry) {
            if (view_.boxOf(entry->second).holds(point)) return entry->first;
        }
        return {};
    }

    [[nodiscard]] std::optional<Socket> socketAt(const Graph& graph, ImVec2 point) const {
        std::optional<Socket> found;
        const float reach = kPinReach * std::min(1.0F, 1.2F * view_.zoom);
        for (const auto& [id, node] : graph.nodes) {
            if (Box::around(view_.outputPin(node), reach).holds(point)) found = {id, {}};
            for (std::size_t i = 0; i < inputsOf(node).size(); ++i) {
                if (Box::around(view_.inputPin(node, i), reach).holds(point)) found = {id, i};
            }
        }
        return found;
    }

    void takePointer(Session& session) {
        GraphSession& graph = *session.graph;
        const ImGuiIO& io = ImGui::GetIO();
        if (ImGui::IsItemActivated()) {
            fitted_ = false;
            graph.dropLooseWire();
            start_ = io.MousePos;
            drag_ = Drag::Pan;
            button_ = io.MouseDown[0] ? 0 : io.MouseDown[1] ? 1 : 2;
            doubled_ = io.MouseClickedCount[0] == 2;
            if (button_ == ImGuiMouseButton_Left) press(graph);
        } else if (drag_ == Drag::Pan && ImGui::IsMousePosValid()) {
            pan_ += io.MouseDelta;
        } else if (drag_ == Drag::Nodes && ImGui::IsMousePosValid() && !isClick()) {
            const ImVec2 shift = (io.MousePos - start_) / view_.zoom;
            for (const auto& [id, from] : lifted_) {
                if (!graph.graph().nodes.contains(id)) continue;
                moveNode(graph.edit().nodes.at(id),
                         {std::round(from[0] + shift.x), std::round(from[1] + shift.y)});
            }
        }
        if (drag_ != Drag::None && !io.MouseDown[button_]) {
            release(session, std::exchange(drag_, Drag::None));
            graph.commit();
        }
        if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
            fitted_ = false;
            const float zoom = std::clamp(view_.zoom * std::pow(1.15F, io.MouseWheel),
                                          kMinCanvasZoom, kMaxCanvasZoom);
            pan_ += (io.MousePos - view_.origin) * (1 - zoom / view_.zoom);
            view_.zoom = zoom;
        }
        if (chordPressed(ImGuiKey_A)) {
            if (ImGui::IsItemHovered()) {
                offerNodes(io.MousePos);
            } else {
                offerNodesAnywhere(graph);
            }
        }
    }

    void press(GraphSession& graph) {
        const bool adding = ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl;
        if (const std::optional<Socket> socket = socketAt(graph.graph(), start_)) {
            drag_ = Drag::Wire;
            wire_ = *socket;
            unplugged_ = false;
            if (!socket->input) return;
            // A wired input gives up its wire, whose loose end is then in hand.
            Node& node = graph.edit().nodes.at(socket->node);
            const auto wired = node.inputs.find(inputsOf(node)[*socket->input].name);
            if (wired == node.inputs.end()) return;
            unplugged_ = graph.graph().nodes.contains(wired->second);
            if (unplugged_) wire_ = {wired->second, {}};
            node.inputs.erase(wired);
        } else if (const std::optional<NodeId> id = nodeAt(graph.graph(), start_)) {
            std::set<NodeId> ids = graph.selection();
            if (!ids.contains(*id)) {
                if (!adding) ids.clear();
                ids.insert(*id);
            } else if (adding) {
                ids.erase(*id);
            }
            graph.select(std::move(ids));
            drag_ = Drag::Nodes;
            lifted_.clear();
            for (const NodeId each : graph.selection())
                lifted_[each] = *graph.graph().nodes.at(each).position;
        } else if (adding) {
            drag_ = Drag::Marquee;
        }
    }

    void release(Session& session, Drag drag) {
        GraphSession& graph = *session.graph;
        const ImGuiIO& io = ImGui::GetIO();
        const std::optional<NodeId> id = nodeAt(graph.graph(), io.MousePos);
        if (drag == Drag::Wire) {
            dropWire(graph);
        } else if (drag == Drag::Marquee) {
            std::set<NodeId> ids = graph.selection();
            for (const auto& [each, node] : graph.graph().nodes) {
                if (view_.boxOf(node).meets(marquee())) ids.insert(each);
            }
            graph.select(std::move(ids));
        } else if (!isClick(button_) || button_ == ImGuiMouseButton_Middle || io.KeyShift ||
                   io.KeyCtrl) {
            return;
        } else if (!id && (doubled_ || button_ == ImGuiMouseButton_Right)) {
            offerNodes(io.MousePos);
        } else if (!id) {
            graph.select({});
            session.figure.apply(ChooseSite{});
        } else if (button_ == ImGuiMouseButton_Right) {
            if (!graph.selection().contains(*id)) graph.select({*id});
            ImGui::OpenPopup("node");
        } else if (doubled_) {
            graph.makeOutput(*id);
        } else {
            session.chooseNode(*id);
        }
    }

    /// Joins the wire in hand to a node: at `input` if that is given, or else at its first free
    /// one.
    void plug(GraphSession& graph, NodeId target, std::optional<std::size_t> input) const {
        const auto& nodes = graph.graph().nodes;
        // A wire that is let go over its own node is given up, unless it is aimed at an input.
        const bool aimed = input && !wire_.input;
        if (!nodes.contains(wire_.node) || (target == wire_.node && !aimed)) return;
        const auto [from, to] =
            wire_.input ? std::pair(target, wire_.node) : std::pair(wire_.node, target);
        graph.plug(from, to, wire_.input ? wire_.input : input);
    }

    void dropWire(GraphSession& graph) {
        const ImVec2 point = ImGui::GetMousePos();
        if (const std::optional<Socket> socket = socketAt(graph.graph(), point)) {
            plug(graph, socket->node, socket->input);
        } else if (const std::optional<NodeId> id = nodeAt(graph.graph(), point)) {
            plug(graph, *id, {});
        } else if (!unplugged_ && !isClick() && area_.holds(point)) {
            offerNodes(point +
                       ImVec2(wire_.input ? -kNodeSize.x : kNodeSize.x, 0) * view_.zoom / 2);
            wireWaits_ = true;
        }
    }

    /// The middle of a place in view where a node would cover no other, if there is one.
    [[nodiscard]] std::optional<ImVec2> freeSpot(const Graph& graph) const {
        const ImVec2 size = kNodeSize * view_.zoom;
        const ImVec2 step = toImGui({kNodeSpacing[0], kNodeSpacing[1]}) * view_.zoom;
        const ImVec2 first = area_.min + ImVec2(30, 66);
        const ImVec2 count = (area_.max - first - size) / step;
        for (int column = 0; column <= static_cast<int>(count.x); ++column) {
            for (int row = 0; row <= static_cast<int>(count.y); ++row) {
                const Box box = Box::at(first + step * toImGui({column, row}), size);
                const auto covers = [&](const auto& entry) {
                    return view_.boxOf(entry.second).meets(box);
                };
                if (std::ranges::none_of(graph.nodes, covers)) return box.center();
            }
        }
        return {};
    }

    void offerNodes(ImVec2 center) {
        dropAt_ = view_.canvasFromWindow(center - kNodeSize * view_.zoom / 2);
        wireWaits_ = fitted_ = false;
        palette_.open(center - ImVec2(40, 40));
    }

    /// On the end of a loose wire, or with no room in view, the node goes to the right of all
    /// others.
    void offerNodesAnywhere(const GraphSession& graph) {
        const std::optional<ImVec2> spot =
            graph.looseWire() ? std::nullopt : freeSpot(graph.graph());
        offerNodes(spot.value_or(area_.center()));
        if (spot) return;
        for (const auto& [id, node] : graph.graph().nodes)
            dropAt_[0] = std::max(dropAt_[0], (*node.position)[0] + kNodeSpacing[0]);
        fitted_ = true;
    }

    void drop(GraphSession& graph, const NodeType& type) const {
        if (graph.graph().nodes.size() >= kMaxGraphNodes) return;
        const NodeId id = addNode(graph.edit(), type, dropAt_);
        if (wireWaits_) plug(graph, id, {});
        graph.select({id});
        if (graph.looseWire()) graph.takeOrPlugWire();
        graph.commit();
    }

    [[nodiscard]] Box marquee() const {
        const ImVec2 end = ImGui::GetMousePos();
        return {{std::min(start_.x, end.x), std::min(start_.y, end.y)},
                {std::max(start_.x, end.x), std::max(start_.y, end.y)}};
    }

    void drawGesture(const Graph& graph) const {
        if (drag_ == Drag::Marquee) {
            ImGui::GetWindowDrawList()->AddRectFilled(marquee().min, marquee().max,
                                                      faded(ink::kAccent, 0.12F));
            ImGui::GetWindowDrawList()->AddRect(marquee().min, marquee().max, ink::kAccent);
        } else if (drag_ == Drag::Wire && graph.nodes.contains(wire_.node)) {
            const Node& node = graph.nodes.at(wire_.node);
            const ImVec2 pointer = ImGui::GetMousePos();
            drawWire(wire_.input ? pointer : view_.outputPin(node),
                     wire_.input ? view_.inputPin(node, *wire_.input) : pointer, true, view_.zoom);
        }
    }

    void drawLooseWire(const GraphSession& graph, Ui& ui) const {
        const auto& nodes = graph.graph().nodes;
        const auto from = graph.looseWire() ? nodes.find(*graph.looseWire()) : nodes.end();
        if (from == nodes.end()) return;
        const auto to = selected_.size() == 1 ? nodes.find(*selected_.begin()) : nodes.end();
        const ImVec2 start = view_.outputPin(from->second);
        const ImVec2 end =
            to == nodes.end() || to == from
                ? start + ImVec2(30, 0)
                : view_.boxOf(to->second).center() - ImVec2(kNodeSize.x / 2 + 12, 0) * view_.zoom;
        drawWire(start, end, true, view_.zoom);
        ui.mark("loose wire", "", Box::around(end, 4));
    }

    static void drawNodeMenu(GraphSession& graph, Ui& ui) {
        if (!ImGui::BeginPopup("node")) return;
        drawSelectionActions(graph, [&](const char* label) { return ui.menuItem(label); });
        ImGui::EndPopup();
    }

    void drawToolbar(GraphSession& graph, Ui& ui) {
        if (graph.graph().nodes.empty()) {
            constexpr std::string_view kInvitation = "Add a shape to begin.";
            drawText(ui.fonts.text,
                     area_.center() - ImVec2(textWidth(ui.fonts.text, kInvitation) / 2, 9),
                     ink::kMuted, kInvitation);
        }
        ImGui::SetCursorScreenPos(area_.min + ImVec2(10, 10));
        ImGui::BeginChild("toolbar", {0, 0},
                          ImGuiChildFlags_AutoResizeX | ImGuiChildFlags_AutoResizeY);
        const bool adding = ui.toggle("+ Add node", true, "A, or right click");
        ImGui::SameLine();
        if (ui.button("Undo", "Ctrl+Z", graph.canUndo())) graph.undo();
        ImGui::SameLine(0, 3);
        if (ui.button("Redo", "Ctrl+Shift+Z or Ctrl+Y", graph.canRedo())) graph.redo();
        ImGui::SameLine();
        if (ui.button("Fit", "Bring all into view (F)")) fitted_ = true;
        ImGui::EndChild();
        if (adding) offerNodesAnywhere(graph);
    }

    Box area_;
    ImVec2 pan_;
    CanvasView view_;
    bool fitted_ = true;  // It keeps every node in view, until the user takes over.

    Drag drag_ = Drag::None;
    ImGuiMouseButton button_ = ImGuiMouseButton_Left;
    bool doubled_ = false;
    ImVec2 start_;
    std::map<NodeId, CanvasPoint> lifted_;  // Where the dragged nodes were.
    Socket wire_;                           // The fixed end of the one in hand.
    bool unplugged_ = false;
    std::set<NodeId> selected_;  // As of the last frame.

    NodePalette palette_;
    CanvasPoint dropAt_{};
    bool wireWaits_ = false;  // For the node that the palette will give.

    Thumbnails thumbnails_;
    std::vector<NodeId> visible_;
};

}  // namespace

std::unique_ptr<Pane> makeGraphPane() { return std::make_unique<GraphPane>(); }

}  // namespace fragscope
