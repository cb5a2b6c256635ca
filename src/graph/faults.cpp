#include "graph/faults.h"

#include <algorithm>
#include <unordered_map>

namespace fragscope {
namespace {

std::string signalName(Signal signal) { return signal == Signal::Color ? "a colour" : "a shape"; }

class FaultFinder {
public:
    explicit FaultFinder(const Graph& graph) : graph_(graph) {}

    Diagnosis run() && {
        if (graph_.output && graph_.nodes.contains(*graph_.output)) {
            visit(*graph_.output, true);
        } else if (graph_.output) {
            found_.faults.push_back({{},
                                     "the output is node " + std::to_string(*graph_.output) +
                                         ", which does not exist"});
        } else if (!graph_.nodes.empty()) {
            found_.faults.push_back({{}, "the graph has no output: choose a node to show"});
        }
        for (const auto& [id, node] : graph_.nodes) visit(id, false);
        return std::move(found_);
    }

private:
    void report(NodeId id, const std::string& what) {
        found_.faults.push_back({id, describeNode(graph_, id) + " " + what});
    }

    void visit(NodeId id, bool feedsOutput) {
        if (!onPath_.try_emplace(id, true).second) return;
        const Node& node = graph_.nodes.at(id);
        const NodeType* type = findNodeType(node.type);
        if (type) {
            checkParams(id, node, *type);
            checkInputs(id, node, *type, feedsOutput);
        } else {
            report(id, "is of an unknown type");
        }
        for (const auto& [name, from] : node.inputs) {
            if (!graph_.nodes.contains(from)) continue;
            // Meeting a node again is a diamond, unless the way here leads through it.
            if (const auto met = onPath_.find(from); met != onPath_.end() && met->second) {
                report(id, "is in a cycle: its input `" + name + "` is " +
                               (from == id ? "its own result"
                                           : describeNode(graph_, from) + ", which depends on it"));
            }
            visit(from, feedsOutput);
            if (found_.incomplete.contains(from)) found_.incomplete.insert(id);
        }
        onPath_[id] = false;
    }

    void checkParams(NodeId id, const Node& node, const NodeType& type) {
        for (const auto& [name, values] : node.params) {
            const ParamSpec* param = type.findParam(name);
            if (!param) {
                report(id, "has no parameter `" + name + "`");
            } else if (param->size() != values.size()) {
                report(id, "has a type mismatch: `" + name + "` takes " +
                               (param->size() == 1 ? "one number"
                                                   : std::to_string(param->size()) + " numbers") +
                               ", not " + std::to_string(values.size()));
            }
        }
    }

    void checkInputs(NodeId id, const Node& node, const NodeType& type, bool feedsOutput) {
        for (const InputSpec& input : type.inputs) {
            if (node.inputs.contains(input.name)) continue;
            found_.incomplete.insert(id);
            if (feedsOutput) report(id, "is missing its input `" + std::string(input.name) + "`");
        }
        for (const auto& [name, from] : node.inputs) {
            const auto input = std::ranges::find(type.inputs, name, &InputSpec::name);
            const auto source = graph_.nodes.find(from);
            if (input == type.inputs.end()) {
                report(id, "has no input `" + name + "`");
            } else if (source == graph_.nodes.end()) {
                report(id, "is missing its input `" + name + "`: there is no node " +
                               std::to_string(from));
            } else if (const NodeType* given = findNodeType(source->second.type);
                       given && given->result() != input->signal) {
                report(id, "has a type mismatch: its input `" + name + "` takes " +
                               signalName(input->signal) + ", but " + describeNode(graph_, from) +
                               " gives " + signalName(given->result()));
            }
        }
    }

    const Graph& graph_;
    std::unordered_map<NodeId, bool> onPath_;  // Every node met so far.
    Diagnosis found_;
};

}  // namespace

Diagnosis diagnose(const Graph& graph) { return FaultFinder(graph).run(); }

std::string describeNode(const Graph& graph, NodeId id) {
    return "node " + std::to_string(id) + " (" + graph.nodes.at(id).type + ")";
}

}  // namespace fragscope
