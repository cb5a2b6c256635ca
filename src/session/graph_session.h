#pragma once

#include <glm/mat2x2.hpp>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "figure/figure.h"
#include "graph/generate.h"

namespace fragscope {

/// A node at the probed pixel. One that is used at several positions shows the use that won, or
/// else its first.
struct NodeReading {
    SiteId site = kNoSite;
    std::string text;
    std::optional<std::array<float, 4>> swatch;
    bool lit = false;  // The result came through it.
};

/// A shape held in the picture.
struct ShapeGrip {
    NodeId node = 0;
    glm::dvec2 center{0, 0};
    glm::dmat2 centerFromPixels{1};  // Through whatever moves, turns and scales the shape.
};

/// A graph being edited, and the Figure that runs its code. Edits change `graph()`; `commit` makes
/// one undoable step of them, and `update` brings the Figure up to date.
class GraphSession {
public:
    GraphSession(Figure& figure, Graph graph);

    [[nodiscard]] const Graph& graph() const { return graph_; }
    [[nodiscard]] Graph& edit();
    void setParam(NodeId id, const ParamSpec& param, std::span<const double> values);
    /// Makes the next `update` set the uniforms again.
    void touch() { edited_ = true; }
    void commit();
    [[nodiscard]] bool canUndo() const { return step_ > 0; }
    [[nodiscard]] bool canRedo() const { return step_ + 1 < history_.size(); }
    void undo();
    void redo();
    /// Goes up with each step, undone or not.
    [[nodiscard]] std::uint32_t commits() const { return commits_; }

    [[nodiscard]] const std::set<NodeId>& selection() const { return selection_; }
    void select(std::set<NodeId> ids);
    /// The node after or before the selected one, from left to right and going round at the ends.
    /// There must be some node.
    [[nodiscard]] NodeId nextNode(int direction) const;
    void makeOutput(NodeId id);
    /// Wires `from` to that input of `to`, or else to its first free one.
    void plug(NodeId from, NodeId to, std::optional<std::size_t> input = {});

    /// Wiring by keys: the node whose wire has been taken up, and waits for an input.
    [[nodiscard]] std::optional<NodeId> looseWire() const { return looseWire_; }
    void dropLooseWire() { looseWire_.reset(); }
    /// Takes up the wire of the one selected node, or plugs in the one that is loose.
    void takeOrPlugWire();
    /// Plugs the loose wire into that input of the one selected node. With none, unwires the input.
    void plugOrUnwire(std::size_t input);

    void removeSelection();
    void duplicateSelection();
    /// Shows a node's field in place of the result.
    void showField(NodeId id);
    /// The node whose field or whose line is in the picture.
    [[nodiscard]] std::optional<NodeId> shownNode() const;

    /// Generates code only if the structure changed, and loads it only if its text did.
    void update();
    /// Call it after the Figure's values changed.
    void updateReadings();

    [[nodiscard]] const GraphCode& code() const { return code_; }
    [[nodiscard]] std::uint32_t generations() const { return generations_; }
    [[nodiscard]] const NodeReading* readingOf(NodeId id) const;
    /// The shape under a pixel. Of several, a selected one, or else the one whose edge is nearest.
    [[nodiscard]] std::optional<ShapeGrip> gripAt(Pixel pixel);
    void drag(const ShapeGrip& grip, glm::dvec2 pixels);

private:
    void restore(std::size_t step);
    [[nodiscard]] SiteId siteOf(int line) const;
    [[nodiscard]] std::vector<bool> winningSites() const;

    Figure* figure_;
    Graph graph_;
    bool edited_ = true;
    std::vector<Graph> history_;
    std::size_t step_ = 0;
    std::uint32_t commits_ = 0;
    std::set<NodeId> selection_;
    std::optional<NodeId> looseWire_;

    Graph generatedFrom_;
    GraphCode code_;
    std::uint32_t generations_ = 0;
    std::vector<double> scalars_;
    std::map<NodeId, NodeReading> readings_;
    std::uint32_t readAt_ = 0;
};

}  // namespace fragscope
