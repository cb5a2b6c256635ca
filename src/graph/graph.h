#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "graph/node_types.h"

namespace fragscope {

using NodeId = std::int64_t;
using CanvasPoint = std::array<double, 2>;

inline constexpr std::size_t kMaxGraphNodes = 2000;
// A file that goes past these is refused as damaged, so no edit may go past them.
inline constexpr NodeId kLargestNodeId = 1'000'000'000'000'000;  // Ids stay exact in JavaScript.
inline constexpr double kFarthestPosition = 1e6;
inline constexpr double kLargestParam = std::numeric_limits<float>::max();

/// It keeps whatever a file says, sound or not, so that opening and saving loses nothing.
struct Node {
    std::string type;
    std::map<std::string, std::vector<double>, std::less<>> params;  // Absent ones have defaults.
    std::map<std::string, NodeId, std::less<>> inputs;
    std::optional<CanvasPoint> position;  // Of its top left corner in the editor.

    bool operator==(const Node&) const = default;
};

struct Graph {
    std::map<NodeId, Node> nodes;
    std::optional<NodeId> output;

    bool operator==(const Graph&) const = default;
};

/// Empty for a node of an unknown type.
[[nodiscard]] std::span<const InputSpec> inputsOf(const Node& node);
/// The node's own value, or the default if it has none that fits.
[[nodiscard]] std::span<const double> paramValue(const Node& node, const ParamSpec& param);
/// Whether they differ only in parameters' values and in positions, and so have the same code.
[[nodiscard]] bool sameStructure(const Graph& a, const Graph& b);

/// Does nothing unless a float can hold each value. A count is rounded.
void setParam(Node& node, const ParamSpec& param, std::span<const double> values);
/// It stops at the canvas's edge.
void moveNode(Node& node, CanvasPoint position);
/// The first node of a graph becomes its output.
NodeId addNode(Graph& graph, const NodeType& type, CanvasPoint position);
/// A node that takes in the output becomes the output, so that the result of a wire shows at once.
/// It does not while it is in a cycle or has an input of the wrong type: that wire will be undone.
void connect(Graph& graph, NodeId from, NodeId to, std::string_view input);
/// The wires to them go too. A removed output hands over to its first input.
void removeNodes(Graph& graph, const std::set<NodeId>& ids);
/// Returns the copies. Wires among the originals are copied; those from outside are shared.
std::set<NodeId> duplicateNodes(Graph& graph, const std::set<NodeId>& ids, CanvasPoint offset);
/// Gives a position to each node that has none: in columns, each node right of its inputs.
void placeNodes(Graph& graph, CanvasPoint spacing);

}  // namespace fragscope
