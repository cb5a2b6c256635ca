#include "graph/graph.h"

#include <algorithm>
#include <cmath>

namespace fragscope {
namespace {

NodeId unusedId(const Graph& graph) {
    NodeId id = graph.nodes.empty() ? 1 : graph.nodes.rbegin()->first + 1;
    if (id > kLargestNodeId) id = 1;
    while (graph.nodes.contains(id)) ++id;
    return id;
}

bool isInCycle(const Graph& graph, NodeId id) {
    std::set<NodeId> met;
    for (std::vector pending{id}; !pending.empty();) {
        const auto node = graph.nodes.find(pending.back());
        pending.pop_back();
        if (node == graph.nodes.end()) continue;
        for (const auto& [name, from] : node->second.inputs) {
            if (met.insert(from).second) pending.push_back(from);
        }
    }
    return met.contains(id);
}

/// Whether each input has a wire, from a node that gives what it takes.
bool isWellWired(const Graph& graph, const Node& node) {
    const NodeType* type = findNodeType(node.type);
    return type && std::ranges::all_of(type->inputs, [&](const InputSpec& input) {
               const auto wire = node.inputs.find(input.name);
               if (wire == node.inputs.end() || !graph.nodes.contains(wire->second)) return false;
               const NodeType* source = findNodeType(graph.nodes.at(wire->second).type);
               return source && source->result() == input.signal;
           });
}

int columnOf(const Graph& graph, NodeId id, std::map<NodeId, int>& columns) {
    // Entered before its inputs are, so that a cycle ends.
    const auto [column, isNew] = columns.try_emplace(id, 0);
    if (!isNew) return column->second;
    for (const auto& [name, from] : graph.nodes.at(id).inputs) {
        if (!graph.nodes.contains(from)) continue;
        const int before = columnOf(graph, from, columns);
        column->second = std::max(column->second, before + 1);
    }
    return column->second;
}

}  // namespace

std::span<const double> paramValue(const Node& node, const ParamSpec& param) {
    const auto found = node.params.find(param.name);
    const bool fits = found != node.params.end() && found->second.size() == param.size();
    return fits ? std::span<const double>(found->second)
                : std::span<const double>(param.initial).first(param.size());
}

bool sameStructure(const Graph& a, const Graph& b) {
    const auto sameShape = [](const auto& x, const auto& y) {
        return x.first == y.first && x.second.size() == y.second.size();
    };
    return a.output == b.output &&
           std::ranges::equal(a.nodes, b.nodes, [&](const auto& x, const auto& y) {
               return x.first == y.first && x.second.type == y.second.type &&
                      x.second.inputs == y.second.inputs &&
                      std::ranges::equal(x.second.params, y.second.params, sameShape);
           });
}

void setParam(Node& node, const ParamSpec& param, std::span<const double> values) {
    const auto fits = [](double value) { return std::abs(value) <= kLargestParam; };
    if (!std::ranges::all_of(values, fits)) return;
    std::vector<double>& stored = node.params[std::string(param.name)];
    stored.assign(values.begin(), values.end());
    if (param.kind == ParamKind::Count) stored[0] = std::round(stored[0]);
}

void moveNode(Node& node, CanvasPoint position) {
    for (double& each : position) each = std::clamp(each, -kFarthestPosition, kFarthestPosition);
    node.position = position;
}

NodeId addNode(Graph& graph, const NodeType& type, CanvasPoint position) {
    const NodeId id = unusedId(graph);
    Node& node = graph.nodes[id] = {.type = std::string(type.name)};
    moveNode(node, position);
    for (const ParamSpec& param : type.params) {
        const std::span<const double> value = paramValue(node, param);
        node.params[std::string(param.name)].assign(value.begin(), value.end());
    }
    if (!graph.output) graph.output = id;
    return id;
}

std::span<const InputSpec> inputsOf(const Node& node) {
    const NodeType* type = findNodeType(node.type);
    return type ? type->inputs : std::span<const InputSpec>();
}

void connect(Graph& graph, NodeId from, NodeId to, std::string_view input) {
    Node& node = graph.nodes.at(to);
    node.inputs[std::string(input)] = from;
    // Not before it is complete, or each first wire would turn the picture red.
    if (!isWellWired(graph, node) || isInCycle(graph, to)) return;
    const auto isOutput = [&](const auto& wire) { return wire.second == graph.output; };
    if (std::ranges::any_of(node.inputs, isOutput)) graph.output = to;
}

void removeNodes(Graph& graph, const std::set<NodeId>& ids) {
    for (const NodeId id : ids) {
        const auto removed = graph.nodes.extract(id);
        if (!removed) continue;
        for (auto& [other, node] : graph.nodes) {
            std::erase_if(node.inputs, [&](const auto& wire) { return wire.second == id; });
        }
        if (graph.output != id) continue;
        graph.output.reset();
        for (const auto& [name, from] : removed.mapped().inputs) {
            if (!graph.output && graph.nodes.contains(from)) graph.output = from;
        }
    }
    if (!graph.output && !graph.nodes.empty()) graph.output = graph.nodes.rbegin()->first;
}

std::set<NodeId> duplicateNodes(Graph& graph, const std::set<NodeId>& ids, CanvasPoint offset) {
    std::map<NodeId, NodeId> copyOf;
    for (const NodeId id : ids) copyOf[id] = graph.nodes.try_emplace(unusedId(graph)).first->first;
    std::set<NodeId> copies;
    for (const auto& [id, copy] : copyOf) {
        Node& node = graph.nodes[copy] = graph.nodes.at(id);
        for (auto& [name, from] : node.inputs) {
            if (ids.contains(from)) from = copyOf.at(from);
        }
        const CanvasPoint at = node.position.value_or(CanvasPoint());
        moveNode(node, {at[0] + offset[0], at[1] + offset[1]});
        copies.insert(copy);
    }
    return copies;
}

void placeNodes(Graph& graph, CanvasPoint spacing) {
    double top = 0;
    for (const auto& [id, node] : graph.nodes) {
        if (node.position) top = std::max(top, (*node.position)[1] + spacing[1]);
    }
    std::map<NodeId, int> columns;
    std::map<int, int> heights;
    int tallest = 0;
    for (const auto& [id, node] : graph.nodes) {
        if (!node.position) tallest = std::max(tallest, ++heights[columnOf(graph, id, columns)]);
    }
    std::map<int, int> placed;
    for (auto& [id, node] : graph.nodes) {
        if (node.position) continue;
        const int column = columns.at(id);
        const double row = placed[column]++ + (tallest - heights[column]) / 2.0;
        moveNode(node, {column * spacing[0], top + row * spacing[1]});
    }
}

}  // namespace fragscope
