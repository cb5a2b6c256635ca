#include "graph/graph.h"

#include <algorithm>

namespace fragscope {
namespace {

NodeId unusedId(const Graph& graph) {
    return graph.nodes.empty() ? 1 : graph.nodes.rbegin()->first + 1;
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

NodeId addNode(Graph& graph, const NodeType& type, CanvasPoint position) {
    const NodeId id = unusedId(graph);
    Node& node = graph.nodes[id] = {.type = std::string(type.name), .position = position};
    for (const ParamSpec& param : type.params) {
        const std::span<const double> value = paramValue(node, param);
        node.params[std::string(param.name)].assign(value.begin(), value.end());
    }
    if (!graph.output) graph.output = id;
    return id;
}

void connect(Graph& graph, NodeId from, NodeId to, std::string_view input) {
    Node& node = graph.nodes.at(to);
    node.inputs[std::string(input)] = from;
    const NodeType* type = findNodeType(node.type);
    // Not before it is complete, or each first wire would turn the picture red.
    if (!type || node.inputs.size() < type->inputs.size()) return;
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
    NodeId next = unusedId(graph);
    for (const NodeId id : ids) copyOf[id] = next++;
    std::set<NodeId> copies;
    for (const auto& [id, copy] : copyOf) {
        Node& node = graph.nodes[copy] = graph.nodes.at(id);
        for (auto& [name, from] : node.inputs) {
            if (ids.contains(from)) from = copyOf.at(from);
        }
        const CanvasPoint at = node.position.value_or(CanvasPoint());
        node.position = {at[0] + offset[0], at[1] + offset[1]};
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
        node.position = {column * spacing[0], top + row * spacing[1]};
    }
}

}  // namespace fragscope
