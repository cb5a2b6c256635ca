#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "graph/graph.h"

namespace fragscope {

struct GraphFault {
    std::optional<NodeId> node;
    std::string message;  // One lower-case sentence, which names the node.
};

struct Diagnosis {
    std::vector<GraphFault> faults;
    /// Nodes that lack an input, or take in one that does. That is a fault only if they feed the
    /// output: a node is incomplete from the moment it is dropped until it is wired.
    std::set<NodeId> incomplete;
};

[[nodiscard]] Diagnosis diagnose(const Graph& graph);
/// "node 3 (smoothUnion)"
[[nodiscard]] std::string describeNode(const Graph& graph, NodeId id);

}  // namespace fragscope
